package dev.millrace.runtime.join;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.TimerQueue;

/**
 * Keeps one live timer for each entry of a table: the earliest that it needs. Its time is in a
 * field, offset so that a new entry's zero means none.
 */
final class EarliestTimer {
  private final KeyedTable table;
  private final int field;
  private final TimerQueue timers;
  private final Key key = new Key();

  EarliestTimer(KeyedTable table, int field, TimerQueue timers) {
    this.table = table;
    this.field = field;
    this.timers = timers;
  }

  /** Sets a timer, unless one comes by then. */
  void wakeBy(long entry, long time, long ordinal) {
    long held = table.get(entry, field);
    if (held == 0 || time < (held ^ Marks.NONE)) {
      table.set(entry, field, time ^ Marks.NONE);
      timers.add(time, ordinal, table.key(entry, key));
    }
  }

  /** The entry that a due timer is for, or {@link KeyedTable#NONE} if another took its place. */
  long entryOf(Key due, long time) {
    long entry = table.find(due);
    boolean live = entry != KeyedTable.NONE && table.get(entry, field) == (time ^ Marks.NONE);
    return live ? entry : KeyedTable.NONE;
  }

  /** Follows a timer that has been handled by one at {@code next}, unless that is the end. */
  void renew(long entry, long next, long ordinal) {
    table.set(entry, field, 0);
    if (next != Marks.END) {
      wakeBy(entry, next, ordinal);
    }
  }
}
