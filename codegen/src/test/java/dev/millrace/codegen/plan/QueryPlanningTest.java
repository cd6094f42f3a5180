package dev.millrace.codegen.plan;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SqlLimits;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Over;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.over.Frame;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryPlanningTest {
  private final Scratch sql =
      new Scratch(
          "CREATE TABLE t (n INT, s STRING, ts TIMESTAMP(3), r ROW<a INT NOT NULL>, d DECIMAL(6, 2))");

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT * FROM t | t
          SELECT default_database.t.n FROM t WHERE n = n AND 1 = 1 | t > where AND(=($0, $0), =(1, 1)) > [$0]
          WITH t AS (SELECT s FROM t) SELECT * FROM t | t > [$1]
          SELECT DISTINCT s FROM t | t > [$1] > group [0]
          SELECT s, COUNT(*) c, SUM(1) u FROM t GROUP BY s | t > [$1, 1] > group [0] COUNT() SUM(1)
          SELECT COUNT(DISTINCT s) FILTER (WHERE n > 1) FROM t | t > [$1, IS TRUE(>($0, 1))] > group [] COUNT(DISTINCT $0) if $1
          SELECT n + 1 AS k FROM t GROUP BY k | t > [+($0, 1)] > group [0]
          SELECT n + 1 AS n FROM t GROUP BY n | t > [$0] > group [0] > [+($0, 1)]
          SELECT s FROM t ORDER BY n DESC, 1 LIMIT 3 OFFSET 1 | t > [$1, $0] > sort [1 desc, 0 nulls first] 1 3 > [$0]
          (SELECT n FROM t LIMIT 5) ORDER BY n NULLS LAST | t > [$0] > sort [] 0 5 > sort [0] 0 all
          SELECT RANK() OVER (PARTITION BY s ORDER BY -n DESC) FROM t | t > [$0, $1, $2, $3, $4, NEGATE($0)] > over [1] [5 desc] RANK() > [$6]
          SELECT ROW_NUMBER() OVER (ORDER BY n) FROM t | t > over [] [0 nulls first] ROW_NUMBER() > [$5]
          VALUES (1, 'a'), (NULL, 'bcd') | values (1, 'a') (null, 'bcd')
          SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE) | t > TUMBLE $2 [60, 60, 0] []
          SELECT * FROM TABLE(HOP(DATA => TABLE t, TIMECOL => DESCRIPTOR(ts), SIZE => INTERVAL '6' SECOND, SLIDE => INTERVAL '4' SECOND, `OFFSET` => INTERVAL '-1' SECOND)) | t > HOP $2 [6, 4, -1] []
          SELECT * FROM SESSION(TABLE t PARTITION BY s, DESCRIPTOR(ts), INTERVAL '9' SECOND) | t > SESSION $2 [9, 9, 0] [1]
          SELECT TUMBLE_END(ts, INTERVAL '60' SECOND) FROM t GROUP BY TUMBLE(ts, INTERVAL '1' MINUTE) | t > TUMBLE $2 [60, 60, 0] [] > [$5, $6, $7] > group [0, 1, 2] > [$1]
          SELECT s FROM t GROUP BY s, SESSION(ts, INTERVAL '1' SECOND) | t > SESSION $2 [1, 1, 0] [1] > [$1, $5, $6, $7] > group [0, 1, 2, 3] > [$0]
          """)
  void plansAQueryAsItIsWritten(String query, String outline) {
    assertEquals(outline, sql.outline(query));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
          n NOT BETWEEN 1 AND 2 | NOT(AND(>=($0, 1), <=($0, 2)))
          n NOT IN (1, 2) OR n != 3 OR s IS NOT NULL | OR(NOT(IN($0, 1, 2)), <>($0, 3), NOT(IS NULL($1)))
          (n, s) <= (1, 'a') | OR(<($0, 1), AND(=($0, 1), <=($1, 'a')))
          CASE s WHEN 'a' THEN 1 WHEN 'A' THEN 2 ELSE 3 END | CASE(=($1, 'a'), 1, =($1, 'A'), 2, 3)
          s NOT LIKE 'a!%' ESCAPE '!' | NOT(LIKE($1, 'a!%', '!'))
          TRIM(LEADING FROM s) | TRIM('LEADING', ' ', $1)
          SUBSTRING(s FROM 2 FOR n % 3) | SUBSTRING($1, 2, MOD($0, 3))
          EXTRACT(HOUR FROM FLOOR(ts TO DAY)) | EXTRACT('HOUR', FLOOR($2, 'DAY'))
          TIMESTAMPADD(QUARTER, 2, ts) | +($2, 6)
          ts - INTERVAL '100 01:02:03.000004' DAY TO SECOND | -($2, 8643723000004)
          r.a | FIELD($3, 0)
          """)
  void spellsSpecialSyntaxAsCalls(String expression, String call) {
    assertEquals("t > [" + call + "]", sql.outline("SELECT " + expression + " FROM t"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
          -2147483648 | INT NOT NULL
          3000000000 | BIGINT NOT NULL
          0.908 | DECIMAL(4, 3) NOT NULL
          1.5e3 | DOUBLE NOT NULL
          'é😀' | CHAR(2) NOT NULL
          x'0aff' | BINARY(2) NOT NULL
          TIMESTAMP '2024-01-01 00:00:00.12' | TIMESTAMP(2) NOT NULL
          NULL | NULL
          r.a | INT
          SUM(n) | INT
          SUM(1) | INT
          SUM(d) | DECIMAL(38, 2)
          AVG(d) | DECIMAL(38, 6)
          COUNT(s) | BIGINT NOT NULL
          """)
  void givesFlinksTypes(String expression, String type) {
    assertEquals(type, sql.plan("SELECT " + expression + " FROM t").types().get(0).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT * FROM tt | UNKNOWN_TABLE | tt | `t`
          SELECT * FROM nowhere.t | UNKNOWN_DATABASE | nowhere.t | nowhere
          SELECT tss FROM t | UNKNOWN_COLUMN | tss | `ts`
          SELECT TS FROM t | UNKNOWN_COLUMN | TS | `ts`
          SELECT uper(s) FROM t | UNKNOWN_FUNCTION | uper(s) | `UPPER`
          SELECT a FROM (SELECT n AS a, s AS a FROM t) | AMBIGUOUS_COLUMN | a | AS
          SELECT s, COUNT(*) FROM t GROUP BY n | NOT_GROUPED | s | `s`
          SELECT SUM(s) FROM t | INVALID_ARGUMENTS | SUM(s) | STRING
          SELECT CAST(n AS TIMESTAMP) FROM t | INVALID_CAST | CAST(n AS TIMESTAMP) | TO_TIMESTAMP_LTZ
          SELECT DATE '2023-02-29' | INVALID_LITERAL | DATE '2023-02-29' | 2023-02-29
          SELECT INTERVAL '1:75' HOUR TO MINUTE | INVALID_LITERAL | INTERVAL '1:75' HOUR TO MINUTE | 1:75
          SELECT :n | UNKNOWN_PARAMETER | :n | `n`
          SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(at_), INTERVAL '1' DAY) | UNKNOWN_COLUMN | at_ | at_
          SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '0' DAY) | INVALID_WINDOW | INTERVAL '0' DAY | zero
          SELECT TUMBLE_END(ts, INTERVAL '1' DAY) FROM t | INVALID_WINDOW | TUMBLE_END(ts, INTERVAL '1' DAY) | GROUP BY
          SELECT bitmap_build(n) FROM t | UNSUPPORTED | bitmap_build(n) | BITMAP_BUILD
          """)
  void refusesWithPositionAndFix(String query, ErrorCode code, String marked, String said) {
    sql.assertRefused(query, code, marked, said);
  }

  @Test
  void namesResultColumnsDistinctly() {
    var query = (Statement.Query) sql.statement("SELECT n + 1, n, n, s AS `from` FROM t");
    assertEquals(List.of("EXPR$0", "n", "n0", "from"), query.columnNames());
  }

  @Test
  void countsFramesFromTheCurrentRow() {
    assertEquals(new Frame(true, -2, 1), frame("ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING"));
    assertEquals(new Frame(false, -1_000_000, 0), frame("RANGE INTERVAL '1' SECOND PRECEDING"));
    assertEquals(new Frame(false, Long.MIN_VALUE, 0), frame(""));
  }

  private Frame frame(String frame) {
    return ((Over)
            sql.plan("SELECT SUM(n) OVER (ORDER BY ts " + frame + ") FROM t").inputs().get(0))
        .frame();
  }

  @Test
  void typesParametersAsTheCallerSays() {
    List<Field> parameters =
        List.of(new Field("from", SqlType.STRING), new Field("limit", SqlType.BIGINT));
    var query =
        (Statement.Query)
            Planner.plan(sql.catalog, SqlSpan.of("SELECT :limit, :from FROM t"), parameters);
    assertEquals("t > [:1, :0]", PlanOutline.of(query.plan()));
    assertEquals(List.of(SqlType.BIGINT, SqlType.STRING), query.plan().types());
  }

  @Test
  void pointsEachOperatorAtItsClause() {
    PlanNode sort = sql.plan("SELECT s, COUNT(*) AS c FROM t GROUP BY s ORDER BY c");
    assertEquals("ORDER BY c", sort.span().text());
    assertEquals("GROUP BY s", sort.inputs().get(0).span().text());
  }

  @Test
  void takesLongListsButNotEndlessDepth() {
    assertEquals(
        10_001, condition("n IN (" + repeated("%d", ", ", 10_000) + ")").arguments().size());
    assertEquals(2_000, condition(repeated("n = %d", " OR ", 2_000)).arguments().size());
    assertEquals(">", condition(repeated("n", " + ", SqlLimits.MAX_DEPTH - 1) + " > 0").name());
    String deep = repeated("n", " + ", SqlLimits.MAX_DEPTH + 1) + " > 0";
    assertEquals(
        ErrorCode.NESTED_TOO_DEEPLY,
        assertThrows(SqlException.class, () -> condition(deep)).diagnostic().code());
  }

  private Expr.Call condition(String condition) {
    return (Expr.Call) ((Calc) sql.plan("SELECT * FROM t WHERE " + condition)).condition();
  }

  private static String repeated(String format, String separator, int times) {
    return IntStream.range(0, times).mapToObj(format::formatted).collect(joining(separator));
  }
}
