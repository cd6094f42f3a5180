package dev.millrace.runtime.operator;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.state.StateStore;

/**
 * One partition of an operator. One thread at a time calls it, and it keeps all that it must
 * remember in its {@link StateStore}, which may be evicted or stored between any two calls.
 */
public interface Operator {
  /**
   * Takes the rows {@code rows.indexes[from]} up to {@code rows.indexes[to]}, and returns where it
   * stopped. It may stop early once the output {@link Output#isFull}, even within a row that gives
   * very many: it is then called for the same row next, and no snapshot comes between.
   */
  int process(Rows rows, int from, int to);

  /**
   * The next watermark that the operator must see, given the last that it saw. Rows are not cut for
   * earlier ones, so none of its timers, set now or by a later row, may be due before that.
   */
  default long wakeAt(long watermark) {
    return Marks.END;
  }

  /** Called when the watermark has moved, before the timers that are now due. */
  default void advanced(long watermark) {}

  /** Handles a due timer. Returns false to be called with it again, once the output has drained. */
  default boolean onTimer(Key key, long time, long ordinal) {
    return true;
  }
}
