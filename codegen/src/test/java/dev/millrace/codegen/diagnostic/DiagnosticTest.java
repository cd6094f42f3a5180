package dev.millrace.codegen.diagnostic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosticTest {
  private static Diagnostic at(String script, String word) {
    int start = script.indexOf(word);
    SqlSpan span = SqlSpan.of(script, "job.sql").range(start, start + word.length());
    return Diagnostic.error(ErrorCode.UNKNOWN_COLUMN, span)
        .message("there is no column `%s`", word);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void showsCodePositionExcerptAndFix(String lineBreak) {
    String script = "SELECT id," + lineBreak + "\t'😀', nmae" + lineBreak + "FROM t";
    assertEquals(
        """
        [UNKNOWN_COLUMN] job.sql:2:7: there is no column `nmae`
          '😀', nmae
               ^^^^
          fix: did you mean `name`?\
        """,
        at(script, "nmae").suggest("nmae", List.of("id", "name")).render());
  }

  @Test
  void suggestsNothingFarFetched() {
    assertNull(at("SELECT price", "price").suggest("price", List.of("id", "name")).fix());
    assertNull(at("SELECT x", "x").suggest("x", List.of("a")).fix());
  }

  @Test
  void cutsALongLineAroundTheSpan() {
    String excerpt = at("a, ".repeat(10_000) + "oops" + ", a".repeat(10_000), "oops").excerpt();
    List<String> lines = excerpt.lines().toList();
    assertTrue(excerpt.length() < 400, excerpt);
    assertEquals(lines.get(0).indexOf("oops"), lines.get(1).indexOf("^^^^"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'password' = 'hunter2'",
        "'PASSWORD'='it''s hunter2'",
        "'password' = 'it's hunter2'",
        "'password' 'hunter2'",
        "password = hunter2",
        "'s3.secret-key' = \"hunter2\"",
        "'properties.sasl.jaas.config' = 'Login required\n user=\"me\" key=\"hunter2\";'",
        "'url' = 'jdbc:mysql://db/shop?user=me&password=hunter2'",
        "'url' = 'postgres://me:hunter2@db/shop'"
      })
  void neverShowsASecret(String option) {
    String excerpt = at("WITH (" + option + ", oops)", "oops").excerpt();
    assertFalse(excerpt.contains("hunter2"), excerpt);
    assertTrue(excerpt.contains("oops"), excerpt);
  }

  @Test
  void tellsOurBugsFromTheUsers() {
    SqlException bug = SqlException.internal(SqlSpan.NONE, new IllegalStateException("broken"));
    assertEquals(ErrorCode.Fault.OUR_BUG, bug.diagnostic().code().fault());
    assertEquals(
        ErrorCode.Fault.UNSUPPORTED_SQL,
        Diagnostic.unsupported(SqlSpan.NONE, "JOIN").code().fault());
    assertEquals(ErrorCode.Fault.WRONG_SQL, at("x", "x").code().fault());
  }
}
