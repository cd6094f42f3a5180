package dev.millrace.codegen.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.Scripts;
import dev.millrace.runtime.connector.print.PrintSink;
import dev.millrace.runtime.job.JobContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** EXPLAIN, and through it the modes, sharing and bounds that the planner chooses. */
class ExplainTest {
  private static final String TABLES =
      """
      CREATE TABLE t (k STRING, v INT, w INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
        WITH ('connector' = 'filesystem', 'path' = '/data/password=hunter2', 'format' = 'csv');
      CREATE TABLE by_k (k STRING, v INT, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'blackhole');
      CREATE TABLE by_both (k STRING, v INT, PRIMARY KEY (k, v) NOT ENFORCED) WITH ('connector' = 'blackhole');
      CREATE VIEW sums AS SELECT k, SUM(v) AS v FROM t GROUP BY k;
      """;

  @Test
  void theManualsExampleIsTrue() throws IOException {
    String page = Files.readString(Path.of("../docs/sql/changelogs.md"));
    assertThat(run(block(page, "sql"))).isEqualTo(block(page, "text"));
  }

  @Test
  void oldRowsAreMadeOnlyWhereNeeded() {
    assertThat(explain("INSERT INTO by_k SELECT * FROM sums WHERE k <> 'a'"))
        .doesNotContain("retract");
    assertThat(explain("INSERT INTO by_k SELECT * FROM sums WHERE v < 5")).doesNotContain("upsert");
    assertThat(explain("INSERT INTO by_both SELECT * FROM sums")).doesNotContain("upsert");
  }

  @Test
  void aViewUsedTwiceRunsOnce() {
    assertThat(explain("SELECT a.k, b.v FROM sums a JOIN sums b ON a.v < b.v"))
        .containsOnlyOnce("Aggregate")
        .containsOnlyOnce("Read t (k, v, ts)")
        .contains("#1, as above", "left.v < right.v");
  }

  @Test
  void whatReadsAClockIsNotShared() {
    String timed = "(SELECT k, MAX(NOW()) AS r FROM t GROUP BY k)";
    String plan = explain("SELECT * FROM " + timed + " a JOIN " + timed + " b ON a.r < b.r");
    assertThat(plan.lines().filter(line -> line.contains("NOW()"))).hasSize(2);
    assertThat(plan).containsOnlyOnce("Read t");
  }

  @Test
  void aWindowBoundsItsState() {
    assertThat(explain("SELECT k, COUNT(*) FROM t GROUP BY k, TUMBLE(ts, INTERVAL '90' SECOND)"))
        .contains("TUMBLE(ts, INTERVAL '90' SECOND)", "bounded by the close of each window")
        .doesNotContain("unbounded");
  }

  @Test
  void withinBoundsAPattern() {
    String query =
        "SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES B.v AS v PATTERN (A+ B) WITHIN INTERVAL '1' HOUR DEFINE A AS v < 3, B AS v > 3)";
    assertThat(explain(query))
        .contains("PATTERN (A{1,} B) WITHIN INTERVAL '1' HOUR", "bounded by WITHIN");
  }

  @Test
  void expressionsReadAsSql() {
    String expression = "(v + w) * 2 > 3 AND (k LIKE 'it''s%' OR w IN (1, 2))";
    assertThat(explain("PLAN FOR SELECT k FROM t WHERE " + expression)).contains(expression);
  }

  @Test
  void theSourceHidesSecrets() {
    assertThat(explain("CHANGELOG_MODE, GENERATED_SOURCE SELECT k FROM t"))
        .contains("implements JobPlan", "/data/password=***")
        .doesNotContain("hunter2");
  }

  @Test
  void otherDetailsAreRefusedByName() {
    assertThatThrownBy(() -> explain("ESTIMATED_COST SELECT 1"))
        .hasMessageContaining("EXPLAIN ESTIMATED_COST is not supported");
  }

  private static String block(String page, String language) {
    int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
    return page.substring(start, page.indexOf("```", start));
  }

  private static String explain(String statement) {
    return run(TABLES + "EXPLAIN " + statement);
  }

  private static String run(String script) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(printed, false, UTF_8);
    Session session = new Session(JobContext.builder().build());
    for (SqlSpan statement : Scripts.split(SqlSpan.of(script))) {
      session.execute(statement, (columns, updating) -> new PrintSink(out, "", 1));
    }
    return printed
        .toString(UTF_8)
        .lines()
        .map(row -> row.substring("+I[".length(), row.length() - 1) + "\n")
        .collect(Collectors.joining());
  }
}
