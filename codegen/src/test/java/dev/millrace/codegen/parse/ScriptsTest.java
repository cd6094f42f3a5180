package dev.millrace.codegen.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.millrace.codegen.diagnostic.SqlSpan;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptsTest {
  private static List<String> split(String script) {
    return Scripts.split(SqlSpan.of(script)).stream().map(SqlSpan::text).toList();
  }

  @Test
  void cutsAtSemicolonsOutsideQuotesAndComments() {
    assertEquals(
        List.of("SELECT 'a;''b', `c;d` /* ; ' */ FROM t", "SELECT 2"),
        split(
            "-- it's; first\nSELECT 'a;''b', `c;d` /* ; ' */ FROM t -- ;\n;;\nSELECT 2 /* end */"));
  }

  @Test
  void positionsCountFromTheScriptsBeginning() {
    List<SqlSpan> statements =
        Scripts.split(SqlSpan.of("\uFEFFSELECT 1;\r\n\r\n  SELECT 2;", "a.sql"));
    assertEquals("SELECT 1", statements.get(0).text());
    assertEquals("a.sql:3:3", statements.get(1).position());
  }

  @Test
  void takesAnUnquotedUrlForNoComment() {
    assertEquals(
        List.of("SET a = file:///tmp", "SELECT 1"), split("SET a = file:///tmp; SELECT 1 // ;"));
  }

  @Test
  void keepsAStatementSetWhole() {
    String set =
        "EXECUTE STATEMENT SET BEGIN INSERT INTO a SELECT CASE WHEN b THEN 1 END; INSERT INTO c VALUES (1); END";
    assertEquals(List.of(set, "SELECT 1"), split(set + "; SELECT 1"));
  }

  @Test
  void readsOnAfterAnUnclosedQuote() {
    assertEquals(
        List.of("SELECT `a", "SELECT 'b", "SELECT `c`"),
        split("SELECT `a;\nSELECT 'b;\nSELECT `c`"));
  }

  @Test
  void runsNothingInAnUnclosedComment() {
    assertEquals(
        List.of("SELECT 1", "/* DROP TABLE a; DROP TABLE b;"),
        split("SELECT 1; /* DROP TABLE a; DROP TABLE b;"));
  }
}
