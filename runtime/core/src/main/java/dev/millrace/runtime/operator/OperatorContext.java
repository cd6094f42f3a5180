package dev.millrace.runtime.operator;

import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.state.StateStore;

/** What the executor gives to one partition of an operator. */
public interface OperatorContext {
  JobContext job();

  StateStore state();

  Output output();

  /** The last watermark that the operator {@linkplain Operator#wakeAt asked to see}. */
  long watermark();

  /** Reports a row that came too late to count. */
  void late(Rows rows, int row);
}
