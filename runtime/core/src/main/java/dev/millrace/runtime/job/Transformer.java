package dev.millrace.runtime.job;

import dev.millrace.runtime.batch.Batch;

/** One thread's instance of a {@link Transform}. */
public interface Transformer {
  /**
   * Returns a batch for the caller to release, with the input's watermarks among its rows. The
   * input stays the caller's, so a result that uses its memory must {@link Batch#keep} it.
   */
  Batch apply(Batch input);
}
