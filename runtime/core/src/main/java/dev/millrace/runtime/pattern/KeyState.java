package dev.millrace.runtime.pattern;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.value.Slice;
import java.util.Arrays;

/**
 * A cursor over what is kept for each key: its attempts, and the rows that they may read. Rows are
 * numbered from the time when the key's entry was made.
 */
final class KeyState {
  final KeyedTable table;

  /** The time of the timer that ends attempts, with its sign bit flipped so that zero is none. */
  final int deadlineField;

  /** The key's place among the {@link WaitingKeys}, or zero. */
  final int ticketField;

  final int lastTimeField;

  /** Whether the timer being handled has only matches left to give. */
  final int pausedField;

  final Key key = new Key();
  long entry;

  /** The partial matches that each row is tested for. */
  Attempts awake;

  /** For each variable, the partial matches that loop in it together. */
  final Shelf[] looping;

  /** Complete matches, until those that began earlier are decided. */
  final Shelf complete;

  private final int firstRowField;
  private final int awakeField;
  private final OrderedList rows;
  private final OrderKey rowKey = new OrderKey();
  private final Slice blob = new Slice();
  private long firstRow;
  private long endRow;

  KeyState(RowPattern pattern, StateStore store) {
    EntryShape shape = new EntryShape();
    deadlineField = shape.word();
    ticketField = shape.word();
    lastTimeField = shape.word();
    pausedField = shape.word();
    firstRowField = shape.word();
    awakeField = shape.blob();
    int rowsField = shape.list();
    int completeField = shape.list();
    int[] loopFields = pattern.variables().stream().mapToInt(variable -> shape.list()).toArray();
    table = store.table(shape);
    rows = table.list(rowsField);
    complete = new Shelf(table.list(completeField));
    looping = Arrays.stream(loopFields).mapToObj(table::list).map(Shelf::new).toArray(Shelf[]::new);
    awake = new Attempts(pattern);
  }

  /** Moves to the entry of {@link #key}. */
  void load(long handle) {
    entry = handle;
    firstRow = get(firstRowField);
    endRow = firstRow + rows.of(entry).size();
    complete.of(entry);
    for (Shelf shelf : looping) {
      shelf.of(entry);
    }
    if (table.blob(entry, awakeField, blob) == null) {
      awake.resize(0);
    } else {
      awake.read(blob);
    }
  }

  /** Writes the awake attempts back. */
  void save() {
    if (awake.size() == 0) {
      table.clearBlob(entry, awakeField);
      return;
    }
    if (table.blob(entry, awakeField, blob) == null || blob.length != awake.bytes()) {
      table.newBlob(entry, awakeField, awake.bytes(), blob);
    }
    table.touch(entry);
    awake.write(blob);
  }

  long get(int field) {
    return table.get(entry, field);
  }

  void set(int field, long value) {
    table.set(entry, field, value);
  }

  long firstRow() {
    return firstRow;
  }

  /** The number that the next row will have. */
  long endRow() {
    return endRow;
  }

  Slice row(long number) {
    return rows.moveTo((int) (number - firstRow)).payload();
  }

  void append(Slice tuple) {
    rows.insert(rowKey.set(endRow++), tuple);
  }

  void dropRowsBefore(long row) {
    for (; firstRow < row; firstRow++) {
      rows.remove(0);
    }
    set(firstRowField, firstRow);
  }

  int loopingCount() {
    int count = 0;
    for (Shelf shelf : looping) {
      count += shelf.size();
    }
    return count;
  }

  /** The first row of the earliest partial match, or {@link Shelf#NONE}. */
  long firstOpenRow() {
    long first = awake.size() == 0 ? Shelf.NONE : awake.start(0);
    for (Shelf shelf : looping) {
      first = Math.min(first, shelf.firstStart());
    }
    return first;
  }

  /** The time at which the earliest partial match began, or {@link Marks#END}. */
  long firstOpenTime(Attempt scratch) {
    long first = awake.size() == 0 ? Marks.END : awake.get(0, scratch).words[Attempt.TIME];
    for (Shelf shelf : looping) {
      if (shelf.size() > 0) {
        first = Math.min(first, shelf.get(0, scratch).words[Attempt.TIME]);
      }
    }
    return first;
  }

  void dropAttemptsBefore(long row) {
    awake.dropBefore(row);
    complete.dropBefore(row);
    for (Shelf shelf : looping) {
      shelf.dropBefore(row);
    }
  }
}
