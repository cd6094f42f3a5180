package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.OrderCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import java.util.List;

/**
 * The values of a column in order, for MIN and MAX over rows that may be retracted. An element's
 * payload is the value's count in a word, and then its tuple.
 */
public final class ValueRanking {
  private final OrderedList list;
  private final OrderCodec order;
  private final RowCodec codec;
  private final OrderKey key = new OrderKey();
  private final Slice tuple = new Slice();

  /** Keeps the values in a list field. */
  public ValueRanking(KeyedTable table, int field, List<SqlType> inputTypes, int column) {
    list = table.list(field);
    order = new OrderCodec(List.of(new SortKey(column, false, true)));
    codec = new RowCodec(inputTypes, List.of(column));
  }

  public void add(long entry, Batch input, int row) {
    if (find(entry, input, row) >= 0) {
      count(1);
    } else {
      list.insert(key, Long.BYTES + codec.length(input, row));
      Slice payload = list.payload();
      Bytes.putLong(payload.bytes, payload.offset, 1);
      codec.encode(input, row, tuple());
    }
  }

  public void retract(long entry, Batch input, int row) {
    int index = find(entry, input, row);
    if (index >= 0 && count(-1) == 0) {
      list.remove(index);
    }
  }

  public void write(long entry, boolean greatest, Column column, int row) {
    if (list.of(entry).isEmpty()) {
      column.setNull(row);
    } else {
      list.moveTo(greatest ? list.size() - 1 : 0);
      RowCodec.decode(tuple(), 0, column, row);
    }
  }

  private int find(long entry, Batch input, int row) {
    int index = list.of(entry).countUpTo(order.encode(input, row, key)) - 1;
    return index >= 0 && list.moveTo(index).compareTo(key) == 0 ? index : -1;
  }

  private long count(int change) {
    Slice payload = list.edit();
    long count = Bytes.getLong(payload.bytes, payload.offset) + change;
    Bytes.putLong(payload.bytes, payload.offset, count);
    return count;
  }

  private Slice tuple() {
    Slice payload = list.payload();
    return tuple.set(payload.bytes, payload.offset + Long.BYTES, payload.length - Long.BYTES);
  }
}
