package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.value.Slice;

/** MIN or MAX of strings, binaries or wide values over rows that are never retracted. */
public final class LongExtreme {
  private final KeyedTable table;
  private final int field;
  private final int sign;
  private final Slice kept = new Slice();
  private final Slice slice = new Slice();
  private final OrderKey wide = new OrderKey();

  /** Keeps the value in a blob field. */
  public LongExtreme(KeyedTable table, int field, boolean greatest) {
    this.table = table;
    this.field = field;
    this.sign = greatest ? 1 : -1;
  }

  public void add(long entry, Column column, int row) {
    Slice value =
        column.layout == Layout.SLICE
            ? column.slice(row, slice)
            : wide.set(0).add(column.words[row]).add(column.lows[row] ^ Long.MIN_VALUE).rest;
    if (table.blob(entry, field, kept) == null
        || (!value.sameBytes(kept) && sign * value.compareBytes(kept) > 0)) {
      table.setBlob(entry, field, value);
    }
  }

  public void write(long entry, Column column, int row) {
    if (table.blob(entry, field, kept) == null) {
      column.setNull(row);
      return;
    }
    column.clearNull(row);
    if (column.layout == Layout.SLICE) {
      column.setSlice(row, kept);
    } else {
      column.words[row] = OrderKey.word(kept, 0);
      column.lows[row] = OrderKey.word(kept, 1) ^ Long.MIN_VALUE;
    }
  }
}
