package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.Hashes;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.TupleBuilder;
import dev.millrace.runtime.value.Tuples;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column in the order of their arrival. Of equal values, a retraction takes the
 * earliest, which it finds through a second list by hash.
 */
public final class Arrivals implements Accumulator {
  /** For the second list, where no row is retracted. */
  public static final int UNINDEXED = -1;

  private final StateStore state;
  private final KeyedTable table;
  private final OrderedList values;
  private final OrderedList others;
  private final @Nullable OrderedList byHash;
  private final RowCodec codec;
  private final Layout layout;
  private final OrderKey key = new OrderKey();
  private final SliceBuilder scratch = new SliceBuilder();
  private final Slice text = new Slice();
  private final TupleBuilder array = new TupleBuilder();

  public Arrivals(
      StateStore state,
      KeyedTable table,
      int listField,
      int indexField,
      List<SqlType> inputTypes,
      int column) {
    this.state = state;
    this.table = table;
    values = table.list(listField);
    others = table.list(listField);
    byHash = indexField == UNINDEXED ? null : table.list(indexField);
    codec = new RowCodec(inputTypes, List.of(column));
    layout = inputTypes.get(column).layout();
  }

  @Override
  public void add(long entry, Batch input, int row) {
    insert(entry, state.newId(table.group(entry)), codec.encodeInto(input, row, scratch));
  }

  @Override
  public void retract(long entry, Batch input, int row) {
    OrderedList index = Objects.requireNonNull(byHash).of(entry);
    Slice value = codec.encodeInto(input, row, scratch);
    long hash = Hashes.frozen(value);
    int size = index.size();
    for (int i = index.countBefore(key.set(hash));
        i < size && index.moveTo(i).prefix() == hash;
        i++) {
      int found = values.of(entry).countBefore(key.set(OrderKey.word(index.rest(), 0)));
      if (values.moveTo(found).payload().sameBytes(value)) {
        values.remove(found);
        index.remove(i);
        return;
      }
    }
  }

  @Override
  public void merge(long entry, long other) {
    int size = others.of(other).size();
    for (int i = 0; i < size; i++) {
      insert(entry, others.moveTo(i).prefix(), others.payload());
    }
  }

  /** FIRST_VALUE or LAST_VALUE. */
  public void writeEdge(long entry, boolean last, Column column, int row) {
    if (!writesNull(entry, column, row)) {
      RowCodec.decode(values.moveTo(last ? values.size() - 1 : 0).payload(), 0, column, row);
    }
  }

  /** LISTAGG. */
  public void writeJoined(long entry, Slice separator, boolean distinct, Column column, int row) {
    if (writesNull(entry, column, row)) {
      return;
    }
    Set<ByteBuffer> seen = distinct ? new HashSet<>() : null;
    scratch.clear();
    for (int i = 0, size = values.size(); i < size; i++) {
      Slice value = values.moveTo(i).payload();
      if (isNew(value, seen)) {
        (i == 0 ? scratch : scratch.append(separator)).append(Tuples.slice(value, 0, text));
      }
    }
    column.setSlice(row, scratch);
  }

  /** ARRAY_AGG. */
  public void writeArray(long entry, boolean distinct, Column column, int row) {
    if (!writesNull(entry, column, row)) {
      column.setSlice(row, array(entry, distinct));
    }
  }

  /** The values as a tuple, which is valid until the next call. */
  public Slice array(long entry, boolean distinct) {
    Set<ByteBuffer> seen = distinct ? new HashSet<>() : null;
    array.clear();
    for (int i = 0, size = values.of(entry).size(); i < size; i++) {
      Slice value = values.moveTo(i).payload();
      if (isNew(value, seen)) {
        array.addFrom(value, 0, layout);
      }
    }
    return array.build();
  }

  private static boolean isNew(Slice value, @Nullable Set<ByteBuffer> seen) {
    return seen == null || seen.add(ByteBuffer.wrap(value.bytes, value.offset, value.length));
  }

  private boolean writesNull(long entry, Column column, int row) {
    boolean empty = values.of(entry).isEmpty();
    if (empty) {
      column.setNull(row);
    } else {
      column.clearNull(row);
    }
    return empty;
  }

  private void insert(long entry, long arrival, Slice value) {
    values.of(entry).insert(key.set(arrival), value);
    if (byHash != null) {
      byHash.of(entry).insert(key.set(Hashes.frozen(value)).add(arrival), 0);
    }
  }
}
