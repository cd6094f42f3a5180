package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Column;

/** Generated for a table and a projection: the loop that tells a scanner what each field is. */
public interface DecodeKernel {
  /** Reads records from {@code at} for as long as the scanner has one. */
  void decode(RecordScanner scanner, Column[] columns, int at);
}
