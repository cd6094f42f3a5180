package dev.millrace.runtime.format;

/** Generated for a table and a projection: the loop that tells a scanner what each field is. */
public interface DecodeKernel {
  /** Reads records from {@code at} for as long as the scanner has one. */
  void decode(RecordScanner scanner, int at);
}
