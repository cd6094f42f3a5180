package dev.millrace.benchmarks.hotkey;

import dev.millrace.benchmarks.hotkey.Workload.Changes;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.codegen.session.Session;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.exec.Job;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.JobGraph;
import dev.millrace.runtime.job.Tuning;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** One workload's job, with so many rows under its key. */
final class Trial implements AutoCloseable {
  /** What one change took, and how many rows it gave. */
  record Cost(double nanos, double outputRows) {}

  private static final int RUN_ROWS = 2048;
  private static final String CHANGELOG =
      "CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'path' = 'unused', 'format' = 'debezium-json')";

  private final Numbers points = new Numbers();
  private final Numbers ranges = new Numbers();
  private final Numbers single = new Numbers();
  private final Numbers events = new Numbers();
  private final Random random = new Random(1);
  private final Workload workload;
  private final Job job;
  private int rows;
  private long outputRows;

  /** Doubles while changes are quick, so that a trial of slow ones still ends. */
  private int replacedAtOnce = 2;

  Trial(Workload workload, int size) {
    this.workload = workload;
    JobContext context =
        JobContext.builder()
            .tuning(Tuning.defaults().withThreads(1))
            .source("points", points)
            .source("ranges", ranges)
            .source("single", single)
            .source("events", events)
            .sink(JobGraph.RESULT, (table, opened) -> batch -> outputRows += batch.size)
            .build();
    Session session = new Session(context);
    for (String table :
        List.of(
            CHANGELOG.formatted("points", Numbers.COLUMNS),
            CHANGELOG.formatted("ranges", Numbers.COLUMNS),
            CHANGELOG.formatted("single", Numbers.COLUMNS),
            "CREATE TABLE events (" + Numbers.COLUMNS + ", WATERMARK FOR ts AS ts)")) {
      session.execute(SqlSpan.of(table), (columns, updating) -> batch -> {});
    }
    job =
        Job.open(
            List.of(session.prepare(SqlSpan.of(workload.sql(size))).load(new JaninoCompiler())),
            context);
    single.add(Kinds.INSERT, 1, row -> 0);
    while (rows < size) {
      append(Math.min(RUN_ROWS, size - rows));
      drain();
    }
  }

  /** Makes changes until the job has worked on them for this long. Making them is not timed. */
  Cost measure(Duration duration) {
    long changes = 0;
    long nanos = 0;
    outputRows = 0;
    while (nanos < duration.toNanos()) {
      changes +=
          workload.changes == Changes.APPENDED
              ? append(RUN_ROWS)
              : replace(points) + replace(ranges);
      long start = System.nanoTime();
      drain();
      long spent = System.nanoTime() - start;
      nanos += spent;
      if (spent < duration.toNanos() / 10) {
        replacedAtOnce = Math.min(RUN_ROWS, 2 * replacedAtOnce);
      }
    }
    return new Cost((double) nanos / changes, (double) outputRows / changes);
  }

  @Override
  public void close() {
    job.close();
  }

  private int append(int count) {
    long first = rows;
    rows += count;
    int added = 0;
    for (Numbers table : List.of(points, ranges, events)) {
      added += table.add(Kinds.INSERT, count, row -> first + row);
    }
    return added;
  }

  /** Deletes some rows, and then inserts them in the opposite order. */
  private int replace(Numbers table) {
    int[] chosen = random.ints(0, rows - RUN_ROWS).distinct().limit(replacedAtOnce).toArray();
    for (int i = 0; workload.changes == Changes.HALF_AT_THE_TOP && i < chosen.length; i += 2) {
      chosen[i] = rows - 1 - i / 2;
    }
    return table.add(Kinds.DELETE, chosen.length, row -> chosen[row])
        + table.add(Kinds.INSERT, chosen.length, row -> chosen[chosen.length - 1 - row]);
  }

  private void drain() {
    while (job.round()) {}
  }
}
