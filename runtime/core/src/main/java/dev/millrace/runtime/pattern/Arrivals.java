package dev.millrace.runtime.pattern;

import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.OrderCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.state.TimerQueue;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Holds rows back until their turn. Each sets a timer, and timers fire by time and then by arrival,
 * so the row rides in its timer's key. Only if more decides the order does it wait in a sorted list
 * under its key, from which each timer takes the first.
 *
 * <pre>
 * timer: | length of the key | the key | the row, unless it is in the list |
 * row:   | flags | length of the tuple | the tuple, padded to words |
 * </pre>
 */
final class Arrivals {
  private static final int HEADER_BYTES = 2 * Long.BYTES;

  private final TimerQueue timers;
  private final RowCodec codec;
  private final @Nullable OrderCodec order;
  private final boolean readsUnmatchedRows;
  private final KeyedTable table;
  private final OrderedList list;
  private final Key timer = new Key();
  private final OrderKey place = new OrderKey();
  private final SliceBuilder row = new SliceBuilder();
  private final Slice tuple = new Slice();

  Arrivals(MatchRecognize spec, StateStore store) {
    timers = store.timers();
    codec = new RowCodec(spec.storedTypes());
    order = spec.order().isEmpty() ? null : new OrderCodec(spec.order());
    readsUnmatchedRows = spec.lookBack() > 0;
    EntryShape shape = new EntryShape();
    int field = shape.list();
    table = store.table(shape);
    list = table.list(field);
  }

  void add(Rows rows, int index, long time, long flags) {
    // A row that no variable accepts only ends attempts.
    int length = flags == 0 && !readsUnmatchedRows ? 0 : codec.length(rows.batch, index);
    int padded = (length + Long.BYTES - 1) & -Long.BYTES;
    byte[] bytes = row.clear().appendWord(flags).appendWord(length).reserve(padded);
    row.length += padded;
    if (length > 0) {
      Bytes.putLong(bytes, row.length - Long.BYTES, 0);
      codec.encode(rows.batch, index, tuple.set(bytes, HEADER_BYTES, length));
    }
    rows.keys.addTo(index, timer.clear(rows.keys.group(index)).add(rows.keys.length(index)));
    if (order == null) {
      timer.add(row);
    } else {
      list.of(table.open(rows.keys, index)).insert(order.encode(rows.batch, index, place), row);
    }
    timers.add(time, rows.ordinal(index), timer);
  }

  /** Makes {@code key} the key of a row's timer. */
  static void key(Key due, Key key) {
    key.clear(due.group).add(due.words, 1, (int) due.words[0]);
  }

  /** Takes the row whose turn it is, for {@link #tuple}, and returns its flags. */
  long take(Key due, Key key) {
    row.clear();
    if (order == null) {
      int length = (due.length - 1 - key.length) * Long.BYTES;
      row.reserve(length);
      row.length = length;
      due.writeTo(1 + key.length, row);
    } else {
      long entry = table.open(key);
      row.append(list.of(entry).moveTo(0).payload());
      list.remove(0);
      if (list.isEmpty()) {
        table.remove(entry);
      }
    }
    return Bytes.getLong(row.bytes, 0);
  }

  Slice tuple() {
    return tuple.set(row.bytes, HEADER_BYTES, (int) Bytes.getLong(row.bytes, Long.BYTES));
  }
}
