package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.value.Slice;

/** MIN or MAX of strings, binaries or wide values over rows that are never retracted. */
public final class LongExtreme implements Accumulator {
  private final KeyedTable table;
  private final int field;
  private final int column;
  private final int sign;
  private final Slice kept = new Slice();
  private final Slice slice = new Slice();
  private final OrderKey wide = new OrderKey();

  /** Keeps the value in a blob field. */
  public LongExtreme(KeyedTable table, int field, int column, boolean greatest) {
    this.column = column;
    this.table = table;
    this.field = field;
    this.sign = greatest ? 1 : -1;
  }

  @Override
  public void add(long entry, Batch input, int row) {
    Column values = input.columns[column];
    offer(
        entry,
        values.layout == Layout.SLICE
            ? values.slice(row, slice)
            : wide.set(0).add(values.words[row]).add(values.lows[row] ^ Long.MIN_VALUE).rest);
  }

  @Override
  public void merge(long entry, long other) {
    if (table.blob(other, field, slice) != null) {
      offer(entry, slice);
    }
  }

  private void offer(long entry, Slice value) {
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
