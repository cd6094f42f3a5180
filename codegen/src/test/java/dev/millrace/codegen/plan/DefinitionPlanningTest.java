package dev.millrace.codegen.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.millrace.codegen.catalog.ObjectName;
import dev.millrace.codegen.catalog.TableDefinition;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionPlanningTest {
  private final Scratch sql =
      new Scratch(
          """
          CREATE TABLE t (n INT, s STRING) WITH ('path' = 'a');
          CREATE TABLE sink (id BIGINT NOT NULL, twice AS id * 2, name VARCHAR(3));
          CREATE VIEW v (m) AS SELECT n + 1 FROM t;
          """);

  @Test
  void scansThenComputesThenAssignsTheWatermark() {
    sql.define(
        """
        CREATE TABLE e (origin STRING METADATA FROM 'file.name', ts AS CAST(raw AS TIMESTAMP(3)),
          raw STRING, WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
        """);
    assertEquals("e > [$1, CAST($0), $0] > watermark $1 -($1, 1000000)", sql.outline("TABLE e"));
  }

  @Test
  void takesATableDeclaredInJava() {
    TableDefinition table =
        TableDefinition.builder(SqlSpan.NONE)
            .column("time", SqlType.timestamp(3))
            .watermark("time", Duration.ofMillis(1500))
            .build();
    sql.catalog.add(ObjectName.of("j"), table, false);
    assertEquals("j > watermark $0 -($0, 1500000)", sql.outline("SELECT * FROM j"));
  }

  @Test
  void aViewSeesTheTemporaryTableThatHidesItsOwn() {
    assertEquals("t > [+($0, 1)] > [$0]", sql.outline("SELECT m FROM v"));
    sql.define("CREATE TEMPORARY TABLE t (s STRING, n INT)");
    assertEquals("t > [+($1, 1)] > [$0]", sql.outline("SELECT m FROM v"));
    sql.define("DROP TEMPORARY TABLE t");
    assertEquals("t > [+($0, 1)] > [$0]", sql.outline("SELECT m FROM v"));
  }

  @Test
  void ifExistsAndIfNotExistsChangeNothing() {
    for (String text :
        List.of("CREATE TABLE IF NOT EXISTS t (x INT)", "DROP VIEW IF EXISTS gone")) {
      assertFalse(CatalogChanges.apply(sql.catalog, (Statement.CatalogChange) sql.statement(text)));
    }
    assertEquals(List.of("n", "s"), Field.names(sql.plan("TABLE t").fields()));
  }

  @Test
  void aHintChangesOptionsForOneScan() {
    assertEquals(
        Map.of("path", "b"),
        ((Scan) sql.plan("SELECT t.* FROM t /*+ OPTIONS('path' = 'b') */")).table().options());
    assertEquals(Map.of("path", "a"), ((Scan) sql.plan("TABLE t")).table().options());
  }

  @Test
  void anInsertWidensNumbersAndNeverCutsStrings() {
    assertEquals(
        "t > [CAST($0), $1] > write sink", sql.outline("INSERT INTO sink SELECT * FROM t"));
    assertEquals(
        "values (1) > [CAST($0), null] > write sink",
        sql.outline("INSERT INTO sink (id) VALUES (1)"));
    assertEquals(
        "t > [$1, $0] > [CAST($1), $0] > write sink",
        sql.outline("INSERT INTO sink (name, id) (SELECT s, n FROM t)"));
  }

  @Test
  void createTableAsTakesTheQuerysColumns() {
    var both =
        (Statement.CreateTableAs)
            sql.statement(
                "CREATE TABLE c WITH ('a' = 'b') AS SELECT s, COUNT(*) AS k FROM t GROUP BY s");
    assertEquals(
        List.of(new Field("s", SqlType.STRING), new Field("k", SqlType.BIGINT.notNull())),
        both.insert().plan().table().physical());
    assertTrue(sql.catalog.find(both.create().name()).isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
          CREATE TABLE t (x INT) | ALREADY_EXISTS | t | IF NOT EXISTS
          CREATE TABLE u (x INT, x INT) | DUPLICATE_NAME | x | twice
          CREATE TABLE u (price INT, y AS prize + 1) | UNKNOWN_COLUMN | prize | `price`
          CREATE TABLE u (x INT, y AS SUM(x)) | INVALID_QUERY | SUM(x) | many rows
          CREATE TABLE u (id INT, PRIMARY KEY (ID) NOT ENFORCED) | UNKNOWN_COLUMN | ID | `id`
          CREATE TABLE u (x BIGINT, WATERMARK FOR x AS x) | INVALID_WATERMARK | x | TO_TIMESTAMP_LTZ
          CREATE TABLE u (x TIMESTAMP, WATERMARK FOR x AS 5) | INVALID_WATERMARK | 5 | INTERVAL
          CREATE VIEW w (a, b) AS SELECT 1 | INVALID_VIEW | w | 2 columns
          CREATE TEMPORARY VIEW t AS SELECT m AS n FROM v; SELECT * FROM v | INVALID_VIEW | v | itself
          DROP TABLE v | WRONG_OBJECT_KIND | DROP TABLE v | DROP VIEW
          DROP TEMPORARY TABLE t | WRONG_OBJECT_KIND | DROP TEMPORARY TABLE t | DROP TABLE
          INSERT INTO v VALUES (1) | WRONG_OBJECT_KIND | v | view
          INSERT INTO sink VALUES (1) | SINK_MISMATCH | sink | [id, name]
          INSERT INTO sink VALUES (1.5, 'a') | SINK_MISMATCH | sink | `id`
          INSERT INTO sink (name) VALUES ('a') | SINK_MISMATCH | sink | NOT NULL
          INSERT INTO sink (twice) VALUES (1) | UNKNOWN_COLUMN | twice | written
          """)
  void refusesWithPositionAndFix(String script, ErrorCode code, String marked, String said) {
    sql.assertRefused(script, code, marked, said);
  }
}
