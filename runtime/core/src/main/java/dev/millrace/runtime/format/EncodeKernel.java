package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Column;

/** Generated for a table: the loop that hands each row's values to a writer. */
public interface EncodeKernel {
  void encode(RecordWriter writer, Column[] columns, int rows);
}
