package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.value.SliceBuilder;

/** Turns rows into records, on one thread. */
public interface Encoder {
  /**
   * Appends a record and its line end for each row, and puts the range of both in {@code ranges}.
   */
  void encode(Batch batch, SliceBuilder out, long[] ranges);
}
