package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Column;

/** The variance or standard deviation of a column. */
public interface Spread extends Accumulator {
  /**
   * @param sample whether the squares are divided by one less than their number
   * @param root whether the standard deviation is wanted
   */
  void write(long entry, boolean sample, boolean root, Column column, int row);
}
