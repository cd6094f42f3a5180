package dev.millrace.runtime.exec;

import dev.millrace.MillraceException;
import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.JobPlan;
import dev.millrace.runtime.job.Tuning;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A running job. One thread drives it, a round at a time; any thread may wake or stop it. */
public final class Job implements AutoCloseable {
  /** A compiled query, and what it runs with. The first part's tuning is the job's. */
  public record Part(JobPlan plan, JobContext context) {}

  private final Assembly assembly;
  private final Scheduler scheduler;
  private final Semaphore wakes;
  private volatile boolean stopped;
  private boolean finished;

  private Job(Assembly assembly, Semaphore wakes, Tuning tuning) {
    this.assembly = assembly;
    this.wakes = wakes;
    this.scheduler = new Scheduler(assembly.sources, assembly.stages, tuning);
  }

  /** Opens the sources and sinks of queries that run together. */
  public static Job open(List<JobPlan> plans, JobContext context) {
    return open(plans.stream().map(plan -> new Part(plan, context)).toList());
  }

  public static Job open(List<Part> parts) {
    Blueprint blueprint = new Blueprint();
    parts.forEach(part -> blueprint.add(part.plan, part.context));
    JobContext context = parts.get(0).context;
    Semaphore wakes = new Semaphore(0);
    Assembly assembly = new Assembly(context, () -> wake(wakes));
    try {
      assembly.open(blueprint);
    } catch (RuntimeException failure) {
      try {
        assembly.close();
      } catch (RuntimeException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
    return new Job(assembly, wakes, context.tuning());
  }

  /** Runs until the input ends or the job is stopped. */
  public void run() {
    while (!finished && !stopped) {
      if (!round()) {
        awaitInput();
      }
    }
  }

  /**
   * Takes the rows that are ready to the sinks, and commits if the input has ended or a sink of an
   * unbounded job asks to. Returns false if there were none.
   */
  public boolean round() {
    if (finished) {
      return false;
    }
    wakes.drainPermits();
    Sources sources = assembly.sources;
    boolean progressed = scheduler.runRound();
    assembly.sinks.forEach(Sink::endRound);
    RuntimeException failure = sources.failure();
    if (failure != null) {
      throw failure;
    }
    boolean ended = sources.isFinished();
    if (ended || (!isBounded() && assembly.sinks.stream().anyMatch(Sink::wantsCommit))) {
      commit();
    }
    sources.tables.forEach(TableReader::reportDelivery);
    finished = ended;
    return progressed;
  }

  /** After a round without rows: waits until there may be some, or for {@link #wake}. */
  public void awaitInput() {
    if (finished || stopped) {
      return;
    }
    // A sink may want to commit for the time that has passed alone.
    long nanos =
        Math.min(scheduler.locked(assembly.sources::pollNanos), TimeUnit.SECONDS.toNanos(1));
    try {
      wakes.tryAcquire(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new MillraceException("the job was interrupted", interrupted);
    }
  }

  public void wake() {
    wake(wakes);
  }

  /** Ends the unbounded sources at what has been read of them. Bounded ones go on to their end. */
  public void endInput() {
    assembly.sources.tables.forEach(TableReader::endInput);
    wake();
  }

  /** Makes {@link #run} return after the current round, without ending the input. */
  public void stop() {
    stopped = true;
    wake();
  }

  /** Whether the input has ended, and all output is committed. */
  public boolean isFinished() {
    return finished;
  }

  public boolean isBounded() {
    return assembly.sources.tables.stream().allMatch(table -> table.bounded);
  }

  /** How many rows were dropped for being late. */
  public long lateRows() {
    return assembly.lateRows.count();
  }

  /** Ends the workers and closes the connectors, which discard what is not committed. */
  @Override
  public void close() {
    scheduler.close();
    assembly.close();
  }

  /** No sink publishes anything until all are ready to. */
  private void commit() {
    List<byte[]> prepared = assembly.sinks.stream().map(Sink::prepareCommit).toList();
    for (int i = 0; i < prepared.size(); i++) {
      assembly.sinks.get(i).commit(prepared.get(i));
    }
  }

  private static void wake(Semaphore wakes) {
    if (wakes.availablePermits() == 0) {
      wakes.release();
    }
  }
}
