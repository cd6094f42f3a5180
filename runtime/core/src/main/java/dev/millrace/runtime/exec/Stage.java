package dev.millrace.runtime.exec;

import dev.millrace.runtime.job.Tuning;
import org.jspecify.annotations.Nullable;

/** A node of a running job. Its state is guarded by the scheduler's lock. */
interface Stage {
  /** How hard a worker looks for a task, in the order that it tries. */
  enum Effort {
    /** Only the worker's own partition, whose state is in that core's cache. */
    OWN,
    /** Any partition. */
    ANY,
    /**
     * Also if consumers are full: nothing else can run, as they wait for one of this tick's rows.
     */
    FORCED
  }

  /** How many batches may wait at one place: enough to keep every worker busy. */
  static int queueLimit(Tuning tuning) {
    return 2 * tuning.threads() + 2;
  }

  /** A task that can start now, which the caller must run. */
  @Nullable Task poll(int worker, Effort effort);

  /** Whether no rows are waiting in or before this stage, or being worked on. */
  boolean isDrained();
}
