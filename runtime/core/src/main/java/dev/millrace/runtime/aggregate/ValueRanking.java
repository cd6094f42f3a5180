package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.OrderCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.TupleBuilder;
import java.util.List;

/**
 * The values of a column in order, for COLLECT, and for MIN and MAX over rows that may be
 * retracted. An element's payload is the value's count in a word, and then its tuple.
 */
public final class ValueRanking implements Accumulator {
  private final OrderedList list;
  private final OrderedList others;
  private final Layout layout;
  private final TupleBuilder multiset = new TupleBuilder();
  private final OrderCodec order;
  private final RowCodec codec;
  private final OrderKey key = new OrderKey();
  private final Slice tuple = new Slice();

  /** Keeps the values in a list field. */
  public ValueRanking(KeyedTable table, int field, List<SqlType> inputTypes, int column) {
    list = table.list(field);
    others = table.list(field);
    layout = inputTypes.get(column).layout();
    order = new OrderCodec(List.of(new SortKey(column, false, true)));
    codec = new RowCodec(inputTypes, List.of(column));
  }

  @Override
  public void add(long entry, Batch input, int row) {
    if (find(entry, order.encode(input, row, key)) >= 0) {
      count(1);
    } else {
      list.insert(key, Long.BYTES + codec.length(input, row));
      Slice payload = list.payload();
      Bytes.putLong(payload.bytes, payload.offset, 1);
      codec.encode(input, row, tuple());
    }
  }

  @Override
  public void retract(long entry, Batch input, int row) {
    int index = find(entry, order.encode(input, row, key));
    if (index >= 0 && count(-1) == 0) {
      list.remove(index);
    }
  }

  @Override
  public void merge(long entry, long other) {
    for (int i = 0, size = others.of(other).size(); i < size; i++) {
      Slice payload = others.moveTo(i).payload();
      if (find(entry, others.key(key)) >= 0) {
        count(Bytes.getLong(payload.bytes, payload.offset));
      } else {
        list.insert(key, payload);
      }
    }
  }

  public void writeMultiset(long entry, Column column, int row) {
    multiset.clear();
    for (int i = 0, size = list.of(entry).size(); i < size; i++) {
      Slice payload = list.moveTo(i).payload();
      long count = Bytes.getLong(payload.bytes, payload.offset);
      multiset.addFrom(tuple(), 0, layout).addWord(count);
    }
    column.setSlice(row, multiset.build());
  }

  public void write(long entry, boolean greatest, Column column, int row) {
    if (list.of(entry).isEmpty()) {
      column.setNull(row);
    } else {
      list.moveTo(greatest ? list.size() - 1 : 0);
      RowCodec.decode(tuple(), 0, column, row);
    }
  }

  private int find(long entry, OrderKey key) {
    int index = list.of(entry).countUpTo(key) - 1;
    return index >= 0 && list.moveTo(index).compareTo(key) == 0 ? index : -1;
  }

  private long count(long change) {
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
