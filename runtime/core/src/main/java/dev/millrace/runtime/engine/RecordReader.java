package dev.millrace.runtime.engine;

import dev.millrace.runtime.batch.Column;

/** Makes a record of one row of a query's result. The processor generates it. */
public interface RecordReader<T> {
  T read(Column[] columns, int row);
}
