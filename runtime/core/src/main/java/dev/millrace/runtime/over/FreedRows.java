package dev.millrace.runtime.over;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.state.TimerQueue;

/**
 * For each key group, the latest time whose frame held a row that has been freed. A row behind the
 * watermark that is later than this has lost nothing, though its partition has no state.
 */
final class FreedRows {
  private final KeyedTable table;
  private final TimerQueue timers;
  private final int horizonField;
  private final Key key = new Key();

  FreedRows(StateStore state) {
    EntryShape shape = new EntryShape();
    horizonField = shape.word();
    table = state.table(shape);
    timers = state.timers();
  }

  long horizon(int group) {
    long entry = table.find(key.clear(group).add(group));
    return entry == KeyedTable.NONE ? Marks.NONE : table.get(entry, horizonField);
  }

  /**
   * The first call for a group sets a timer for {@link Marks#END}, whose key is to be forgotten.
   */
  void add(int group, long horizon, long ordinal) {
    long known = horizon(group);
    if (known == Marks.NONE) {
      timers.add(Marks.END, ordinal, key);
    }
    table.set(table.open(key), horizonField, Math.max(known, horizon));
  }

  void forget(Key timer) {
    table.remove(table.open(timer));
  }
}
