package dev.millrace.runtime.key;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Tuples;
import dev.millrace.runtime.value.Wide;
import java.util.List;

/**
 * Turns a row into an {@link OrderKey} that sorts as an ORDER BY does. Where the first column is a
 * word, the prefix is all of it, so that most comparisons are of two longs.
 */
public final class OrderCodec {
  private static final byte END = 0;
  private static final byte NULL_FIRST = 1;
  private static final byte PRESENT = 2;
  private static final byte NULL_LAST = 3;

  private final SortKey[] order;
  private final Slice value = new Slice();

  public OrderCodec(List<SortKey> order) {
    this.order = order.toArray(SortKey[]::new);
  }

  /** The prefix alone: a row with a greater one comes later. */
  public long prefix(Batch batch, int row) {
    if (order.length == 0) {
      return 0;
    }
    SortKey first = order[0];
    Column column = batch.columns[first.column()];
    if (column.isNull(row)) {
      return first.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long prefix = ascendingPrefix(column, row);
    return first.descending() ? ~prefix : prefix;
  }

  public OrderKey encode(Batch batch, int row, OrderKey key) {
    key.set(prefix(batch, row));
    boolean mayBeNull = key.prefix == Long.MIN_VALUE || key.prefix == Long.MAX_VALUE;
    for (int i = 0; i < order.length; i++) {
      Column column = batch.columns[order[i].column()];
      if (i > 0 || mayBeNull || column.layout != Layout.WORD) {
        add(order[i], column, row, key);
      }
    }
    return key;
  }

  /**
   * For an order whose first column is a whole number of some unit: the place just before the
   * values at a distance from the one with this prefix. It never passes a NULL.
   */
  public static OrderKey atDistance(long prefix, long distance, OrderKey key) {
    long sum = prefix + distance;
    if (((prefix ^ sum) & (distance ^ sum)) < 0) {
      key.set(distance < 0 ? Long.MIN_VALUE : Long.MAX_VALUE)
          .rest
          .append(distance < 0 ? PRESENT : NULL_LAST);
    } else if (sum == Long.MIN_VALUE || sum == Long.MAX_VALUE) {
      key.set(sum).rest.append(PRESENT);
    } else {
      key.set(sum);
    }
    return key;
  }

  private static long ascendingPrefix(Column column, int row) {
    long word = column.words[row];
    TypeKind kind = column.type.kind();
    if (column.layout == Layout.WORD) {
      return orderedWord(kind, word);
    } else if (kind.isNested()) {
      return 0;
    } else if (column.layout == Layout.SLICE) {
      long start = Bytes.prefix(column.bytes, Slice.offsetOf(word), Slice.lengthOf(word));
      return Long.reverseBytes(start) ^ Long.MIN_VALUE;
    } else if (kind == TypeKind.DECIMAL) {
      long low = column.lows[row];
      return word == low >> 63 ? low : word < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return word;
  }

  private static long orderedWord(TypeKind kind, long word) {
    if (!kind.isFloating()) {
      return word;
    }
    long bits = Key.normalized(word);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  private void add(SortKey term, Column column, int row, OrderKey key) {
    SliceBuilder rest = key.rest;
    if (column.isNull(row)) {
      rest.append(term.nullsFirst() ? NULL_FIRST : NULL_LAST);
      return;
    }
    int start = rest.append(PRESENT).length;
    switch (column.layout) {
      case WORD -> key.add(orderedWord(column.type.kind(), column.words[row]));
      case WIDE -> key.add(column.words[row]).add(column.lows[row] ^ Long.MIN_VALUE);
      case SLICE -> addSlice(column.type, column.slice(row, value), key);
    }
    if (term.descending()) {
      for (int i = start; i < rest.length; i++) {
        rest.bytes[i] = (byte) ~rest.bytes[i];
      }
    }
  }

  private static void addSlice(SqlType type, Slice slice, OrderKey key) {
    if (type.kind().isNested()) {
      addTuple(type, slice, key);
      return;
    }
    // Two zeros end the value, so a zero within it is followed by a one.
    SliceBuilder rest = key.rest;
    byte[] target = rest.reserve(2 * slice.length + 2);
    int at = rest.length;
    for (int i = 0; i < slice.length; i++) {
      byte next = slice.byteAt(i);
      target[at++] = next;
      if (next == 0) {
        target[at++] = 1;
      }
    }
    rest.length = at;
    rest.append(END).append(END);
  }

  private static void addTuple(SqlType type, Slice tuple, OrderKey key) {
    for (int i = 0; i < Tuples.count(tuple); i++) {
      SqlType child = type.child(i % type.fields().size());
      if (Tuples.isNull(tuple, i)) {
        key.rest.append(NULL_FIRST);
        continue;
      }
      key.rest.append(PRESENT);
      switch (child.layout()) {
        case WORD -> key.add(orderedWord(child.kind(), Tuples.word(tuple, i)));
        case WIDE -> {
          Wide wide = Tuples.wide(tuple, i, new Wide());
          key.add(wide.high).add(wide.low ^ Long.MIN_VALUE);
        }
        case SLICE -> addSlice(child, Tuples.slice(tuple, i, new Slice()), key);
      }
    }
    key.rest.append(END);
  }
}
