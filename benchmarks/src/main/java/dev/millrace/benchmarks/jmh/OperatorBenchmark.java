package dev.millrace.benchmarks.jmh;

import dev.millrace.benchmarks.millrace.Plans;
import dev.millrace.benchmarks.millrace.Replay;
import dev.millrace.benchmarks.nexmark.Query;
import dev.millrace.runtime.exec.Job;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The steady state of generated operators: one long job reads the same bids again and again, so
 * every key has been seen. An operation is one bid. Queries with windows are left out, since after
 * the first lap all their rows would be late.
 */
@State(Scope.Benchmark)
@Fork(
    value = 1,
    jvmArgsPrepend = {"-Xms2g", "-Xmx2g", "-XX:+UseParallelGC"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class OperatorBenchmark {
  private static final int EVENTS = 1_000_000;
  private static final int BIDS = EVENTS / 50 * 46;

  @Param({"q0", "q1", "q2", "q14", "q15", "q16", "q17", "q18", "q19", "q21", "q22"})
  public String query;

  private Replay input;
  private Job job;

  @Setup
  public void open() {
    Replay events = Replay.once(EVENTS);
    Plans.runOthers(events);
    input = events.endless();
    job = Job.open(List.of(Plans.intoBlackhole(Query.named(query))), input.context().build());
  }

  /** The blackhole connector reads every value, so the JIT can drop none of the work. */
  @Benchmark
  @OperationsPerInvocation(BIDS)
  public void bids() {
    input.lap();
    while (job.round()) {}
  }

  @TearDown
  public void close() {
    job.close();
  }
}
