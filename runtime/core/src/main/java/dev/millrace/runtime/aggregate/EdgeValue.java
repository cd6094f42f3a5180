package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.List;

/** FIRST_VALUE or LAST_VALUE over rows that are never retracted. */
public final class EdgeValue implements Accumulator {
  private final StateStore state;
  private final KeyedTable table;
  private final int valueField;
  private final int arrivalField;
  private final RowCodec codec;
  private final boolean last;
  private final boolean merges;
  private final Slice tuple = new Slice();

  /** Keeps the value in a blob field and, if groups are merged, when it came in a word. */
  public EdgeValue(
      StateStore state,
      KeyedTable table,
      int valueField,
      int arrivalField,
      List<SqlType> inputTypes,
      int column,
      boolean last,
      boolean merges) {
    this.state = state;
    this.table = table;
    this.valueField = valueField;
    this.arrivalField = arrivalField;
    this.codec = new RowCodec(inputTypes, List.of(column));
    this.last = last;
    this.merges = merges;
  }

  @Override
  public void add(long entry, Batch input, int row) {
    if (last || table.get(entry, arrivalField) == 0) {
      codec.encode(input, row, table.newBlob(entry, valueField, codec.length(input, row), tuple));
      table.set(entry, arrivalField, merges ? state.newId(table.group(entry)) : 1);
    }
  }

  @Override
  public void merge(long entry, long other) {
    long ours = table.get(entry, arrivalField);
    long theirs = table.get(other, arrivalField);
    if (table.blob(other, valueField, tuple) != null && (ours == 0 || last == (theirs > ours))) {
      table.setBlob(entry, valueField, tuple);
      table.set(entry, arrivalField, theirs);
    }
  }

  public void write(long entry, Column column, int row) {
    if (table.blob(entry, valueField, tuple) == null) {
      column.setNull(row);
    } else {
      RowCodec.decode(tuple, 0, column, row);
    }
  }
}
