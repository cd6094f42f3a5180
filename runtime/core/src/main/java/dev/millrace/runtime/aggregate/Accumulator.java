package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;

/** A part of a group's state that is more than a few words. It owns some fields of the entry. */
public interface Accumulator {
  void add(long entry, Batch input, int row);

  /** Takes a row out, if it is there. Only an accumulator for rows that update is asked to. */
  default void retract(long entry, Batch input, int row) {
    throw new UnsupportedOperationException();
  }

  /** Adds what another group of the same key holds, which stays as it is. */
  void merge(long entry, long other);
}
