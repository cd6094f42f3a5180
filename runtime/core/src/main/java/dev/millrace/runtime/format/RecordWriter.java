package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Tuples;
import dev.millrace.runtime.value.ValueException;
import dev.millrace.runtime.value.Wide;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/**
 * What the CSV and JSON writers share. For each row, a generated {@link EncodeKernel} calls {@link
 * #begin}, then one method for each column, then {@link #end}.
 */
public abstract class RecordWriter implements Encoder {
  protected final List<Field> fields;
  protected final TextValues values = new TextValues(ZoneOffset.UTC);
  protected SliceBuilder out = new SliceBuilder();

  /** Where the current record begins in {@link #out}. */
  protected int start;

  private final EncodeKernel kernel;
  private final Slice[] views;
  private final Wide wide = new Wide();
  private long[] ranges = new long[0];

  protected RecordWriter(List<Field> fields, EncodeKernel kernel) {
    this.fields = fields;
    this.kernel = kernel;
    this.views = new Slice[depth(fields) + 1];
    Arrays.setAll(views, level -> new Slice());
  }

  @Override
  public final void encode(Batch batch, SliceBuilder out, long[] ranges) {
    this.out = out;
    this.ranges = ranges;
    kernel.encode(this, batch.columns, batch.size);
  }

  public final void begin() {
    start = out.length;
  }

  public final void end(int row) {
    closeRecord();
    out.append((byte) '\n');
    ranges[row] = Slice.range(start, out.length - start);
  }

  /** Writes a column of any type. */
  public abstract void value(int field, Column column, int row);

  protected abstract void closeRecord();

  protected abstract void writeScalar(SqlType type, long word, long low);

  /** Writes a value of layout SLICE that lies {@code level} tuples deep. */
  protected abstract void writeSlice(SqlType type, Slice value, int level);

  /** Writes a value that is not NULL, and says which column it is if it can't be written. */
  protected final void write(int field, Column column, int row) {
    if (column.layout != Layout.SLICE) {
      writeScalar(
          column.type, column.words[row], column.layout == Layout.WIDE ? column.lows[row] : 0);
      return;
    }
    try {
      writeSlice(column.type, column.slice(row, views[0]), 0);
    } catch (ValueException unwritable) {
      throw new ValueException(
          "can't write column `" + fields.get(field).name() + "`: " + unwritable.getMessage());
    }
  }

  /** Writes an element that is not NULL, of a tuple at {@code level}. */
  protected final void writeElement(SqlType type, Slice tuple, int index, int level) {
    switch (type.layout()) {
      case WORD -> writeScalar(type, Tuples.word(tuple, index), 0);
      case WIDE -> writeScalar(type, Tuples.wide(tuple, index, wide).high, wide.low);
      case SLICE -> writeSlice(type, Tuples.slice(tuple, index, views[level + 1]), level + 1);
    }
  }

  private static int depth(List<Field> fields) {
    return fields.stream().mapToInt(field -> 1 + depth(field.type().fields())).max().orElse(0);
  }
}
