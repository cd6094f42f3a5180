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
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Processing time, silent partitions and late rows, on a clock that the test moves. */
class LiveTimeTest {
  private static final String TENS =
      "SELECT window_start, COUNT(n) FROM TUMBLE(TABLE t, DESCRIPTOR(%s), INTERVAL '10' SECOND) GROUP BY window_start, window_end";

  private final LiveTable table = new LiveTable(2);
  private final List<String> rows = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private Instant now = Instant.EPOCH;
  private Job job;

  @AfterEach
  void close() {
    job.close();
  }

  @Test
  void aProcessingTimeWindowClosesWithoutFurtherRows() {
    start(TENS.formatted("arrived"), Duration.ZERO);
    add(0, 1);
    waitSeconds(9);
    add(1, 2);
    assertThat(rows).isEmpty();
    waitSeconds(1);
    assertThat(rows).containsExactly("+I[1970-01-01T00:00, 2]");
    assertThat(job.holdsState()).isFalse();
  }

  @Test
  void aSilentPartitionHoldsTimeBackAndIsNamedOnce() {
    start(TENS.formatted("ts"), Duration.ZERO);
    for (int second = 1; second < 100; second += 5) {
      add(0, second);
      waitSeconds(5);
    }
    assertThat(rows).isEmpty();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("partition 1", "table.exec.source.idle-timeout");
  }

  @Test
  void pastTheIdleTimeoutTimeGoesOnAndItsNextRowMayBeLate() {
    start(TENS.formatted("ts"), Duration.ofSeconds(3));
    add(0, 1);
    waitSeconds(2);
    add(0, 12);
    assertThat(rows).isEmpty();
    waitSeconds(2);
    assertThat(rows).containsExactly("+I[1970-01-01T00:00, 1]");
    add(1, 2);
    add(1, 3);
    assertThat(job.lateRows()).isEqualTo(2);
    assertThat(warnings).singleElement().asString().contains("$late");
  }

  private void start(String query, Duration idleTimeout) {
    Sink sink =
        batch ->
            IntStream.range(0, batch.size).forEach(row -> rows.add(RowText.row(batch, row, 2)));
    InstantSource time = () -> now;
    JobContext context =
        JobContext.builder()
            .tuning(Tuning.defaults().withThreads(1))
            .zone(ZoneOffset.UTC)
            .clock(time.withZone(ZoneOffset.UTC))
            .idleTimeout(idleTimeout)
            .warnings(warnings::add)
            .source("t", table)
            .sink(JobGraph.RESULT, (info, opened) -> sink)
            .build();
    Session session = new Session(context);
    session.execute(
        SqlSpan.of(
            "CREATE TABLE t (n BIGINT, ts AS TO_TIMESTAMP_LTZ(n, 0), arrived AS PROCTIME(), WATERMARK FOR ts AS ts)"),
        (columns, updating) -> sink);
    job = Job.open(List.of(session.prepare(SqlSpan.of(query)).load(new JaninoCompiler())), context);
  }

  private void add(int split, long second) {
    table.add(split, second);
    waitSeconds(0);
  }

  private void waitSeconds(int seconds) {
    now = now.plusSeconds(seconds);
    while (job.round()) {}
  }
}
