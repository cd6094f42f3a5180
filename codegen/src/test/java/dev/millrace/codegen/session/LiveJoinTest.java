package dev.millrace.codegen.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.exec.Job;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.JobGraph;
import dev.millrace.runtime.job.Tuning;
import dev.millrace.runtime.text.RowText;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** When joins give their rows and free their state, with inputs that come in a known order. */
class LiveJoinTest {
  private static final String WITHIN_FIVE =
      "SELECT a.n, b.n FROM a %1$s JOIN b ON b.%2$s BETWEEN a.%2$s AND a.%2$s + INTERVAL '5' SECOND";

  private final LiveTable left = new LiveTable(1);
  private final LiveTable right = new LiveTable(1);
  private final List<String> rows = new ArrayList<>();
  private Instant now = Instant.EPOCH;
  private Job job;

  @AfterEach
  void close() {
    job.close();
  }

  @Test
  void anOuterJoinRetractsItsPaddingAndPadsAgain() {
    start("SELECT a.n, m FROM a LEFT JOIN (SELECT MAX(n) AS m FROM b) ON a.n = m");
    add(left, 1);
    add(right, 1, 2);
    assertThat(rows)
        .containsExactly("+I[1, null]", "-D[1, null]", "+I[1, 1]", "-U[1, 1]", "+I[1, null]");
  }

  @Test
  void anInnerJoinPassesUpdatesOn() {
    start("SELECT a.n, m FROM a JOIN (SELECT MAX(n) AS m FROM b) ON a.n <= m");
    add(left, 1);
    add(right, 1, 2);
    assertThat(rows).containsExactly("+I[1, 1]", "-U[1, 1]", "+U[1, 2]");
  }

  @Test
  void nullKeysAreNotKept() {
    start("SELECT a.n, b.n FROM a LEFT JOIN b ON NULLIF(a.n, 1) = NULLIF(b.n, 1)");
    add(left, 1);
    add(right, 1);
    assertThat(rows).containsExactly("+I[1, null]");
    assertThat(job.holdsState()).isFalse();
  }

  @Test
  void anIntervalJoinPadsOnlyOnceTheWatermarkHasPassed() {
    start(WITHIN_FIVE.formatted("LEFT", "ts") + " AND a.n + b.n > 99");
    add(left, 1, 6);
    add(right, 6);
    assertThat(rows).isEmpty();
    add(left, 7);
    add(right, 7);
    assertThat(rows).containsExactly("+I[1, null]");
  }

  @Test
  void aLateRowMeetsWhatIsKeptAndIsCountedIfThatIsNothing() {
    start(WITHIN_FIVE.formatted("", "ts"));
    add(left, 1, 17, 20);
    add(right, 30, 18);
    assertThat(job.lateRows()).isZero();
    add(right, 2);
    assertThat(rows).containsExactly("+I[17, 18]");
    assertThat(job.lateRows()).isEqualTo(1);
  }

  @Test
  void anIntervalInProcessingTimeEndsWithoutFurtherRows() {
    start(WITHIN_FIVE.formatted("FULL", "arrived"));
    add(left, 1);
    waitSeconds(5);
    add(right, 2);
    waitSeconds(1);
    add(right, 3);
    waitSeconds(1);
    assertThat(rows).containsExactly("+I[1, 2]", "+I[null, 3]");
    assertThat(job.holdsState()).isFalse();
  }

  @Test
  void aWindowJoinPadsAtTheCloseAndThenDropsRows() {
    String windows = "TABLE(TUMBLE(TABLE %1$s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) AS %1$s";
    start(
        "SELECT a.n, b.n FROM (SELECT * FROM %s) a LEFT JOIN (SELECT * FROM %s) b"
                .formatted(windows.formatted("a"), windows.formatted("b"))
            + " ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.n = b.n");
    add(left, 1, 10);
    assertThat(rows).isEmpty();
    add(right, 11, 1);
    assertThat(rows).containsExactly("+I[1, null]");
    assertThat(job.lateRows()).isEqualTo(1);
  }

  @Test
  void aTemporalJoinWaitsForBothWatermarksAndForgetsOldVersions() {
    start(
        """
        WITH latest AS (
          SELECT n, ts, k FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS place FROM b)
          WHERE place = 1)
        SELECT a.n, v.n FROM a JOIN latest FOR SYSTEM_TIME AS OF a.ts AS v ON a.k = v.k""");
    add(left, 5, 20);
    add(right, 1, 3);
    assertThat(rows).isEmpty();
    add(right, 7);
    add(left, 4);
    assertThat(rows).containsExactly("+I[5, 3]");
    assertThat(job.lateRows()).isEqualTo(1);
  }

  private void start(String query) {
    Sink sink =
        batch ->
            IntStream.range(0, batch.size).forEach(row -> rows.add(RowText.row(batch, row, 2)));
    InstantSource time = () -> now;
    JobContext context =
        JobContext.builder()
            .tuning(Tuning.defaults().withThreads(1))
            .zone(ZoneOffset.UTC)
            .clock(time.withZone(ZoneOffset.UTC))
            .warnings(warning -> {})
            .source("a", left)
            .source("b", right)
            .sink(JobGraph.RESULT, (info, opened) -> sink)
            .build();
    Session session = new Session(context);
    for (String table : List.of("a", "b")) {
      String columns =
          "n BIGINT, k AS MOD(n, 1), ts AS TO_TIMESTAMP_LTZ(n, 0), arrived AS PROCTIME()";
      session.execute(
          SqlSpan.of("CREATE TABLE %s (%s, WATERMARK FOR ts AS ts)".formatted(table, columns)),
          (fields, updating) -> sink);
    }
    job = Job.open(List.of(session.prepare(SqlSpan.of(query)).load(new JaninoCompiler())), context);
  }

  private void add(LiveTable table, long... seconds) {
    for (long second : seconds) {
      table.add(0, second);
      waitSeconds(0);
    }
  }

  private void waitSeconds(int seconds) {
    now = now.plusSeconds(seconds);
    while (job.round()) {}
  }
}
