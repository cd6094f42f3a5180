package dev.millrace.runtime.type;

/** One term of an ORDER BY. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
  public SortKey withColumn(int column) {
    return new SortKey(column, descending, nullsFirst);
  }
}
