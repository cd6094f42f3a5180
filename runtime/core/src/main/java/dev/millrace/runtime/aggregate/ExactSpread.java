package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.function.Decimals;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/**
 * The spread of integers or decimals, from exact sums of the values and of their squares. Values of
 * up to 31 bits are summed in words, and the rest in blobs.
 */
public final class ExactSpread implements Spread {
  public static final int WORDS = 5;

  private static final int COUNT = 0;
  private static final int SUM = 1;
  private static final int SQUARES = 3;
  private static final MathContext AMPLE = new MathContext(2 * SqlType.MAX_DECIMAL_DIGITS + 10);

  private final KeyedTable table;
  private final int field;
  private final int sumBlob;
  private final int squaresBlob;
  private final int column;
  private final int scale;
  private final Wide wide = new Wide();
  private final Slice blob = new Slice();

  public ExactSpread(
      KeyedTable table, int field, int sumBlob, int squaresBlob, int column, int scale) {
    this.table = table;
    this.field = field;
    this.sumBlob = sumBlob;
    this.squaresBlob = squaresBlob;
    this.column = column;
    this.scale = scale;
  }

  @Override
  public void add(long entry, Batch input, int row) {
    change(entry, input.columns[column], row, 1);
  }

  @Override
  public void retract(long entry, Batch input, int row) {
    change(entry, input.columns[column], row, -1);
  }

  @Override
  public void merge(long entry, long other) {
    table.set(
        entry, field + COUNT, table.get(entry, field + COUNT) + table.get(other, field + COUNT));
    addLarge(entry, sumBlob, total(other, SUM, sumBlob));
    addLarge(entry, squaresBlob, total(other, SQUARES, squaresBlob));
  }

  @Override
  public void write(long entry, boolean sample, boolean root, Column column, int row) {
    long count = table.get(entry, field + COUNT);
    if (count <= (sample ? 1 : 0)) {
      column.setNull(row);
      return;
    }
    BigInteger n = BigInteger.valueOf(count);
    BigInteger spread =
        total(entry, SQUARES, squaresBlob)
            .multiply(n)
            .subtract(total(entry, SUM, sumBlob).pow(2))
            .max(BigInteger.ZERO);
    BigInteger divisor = n.multiply(sample ? n.subtract(BigInteger.ONE) : n);
    column.clearNull(row);
    if (column.type.kind() == TypeKind.DECIMAL) {
      BigDecimal variance =
          new BigDecimal(spread, 2 * scale).divide(new BigDecimal(divisor), AMPLE);
      column.setWide(
          row, Decimals.fromBigDecimal(root ? variance.sqrt(AMPLE) : variance, column.type, wide));
    } else {
      BigInteger variance = spread.divide(divisor);
      column.words[row] =
          Sums.narrowed("a variance", root ? variance.sqrt() : variance, column.type.kind());
    }
  }

  private void change(long entry, Column values, int row, int times) {
    long[] state = table.page(entry);
    int at = KeyedTable.offset(entry) + field;
    state[at + COUNT] += times;
    Wide value =
        values.layout == Layout.WIDE ? values.wide(row, wide) : wide.set(values.words[row]);
    if (value.fitsWord() && value.low == (int) value.low) {
      Sums.add(state, at + SUM, times * value.low);
      Sums.add(state, at + SQUARES, times * value.low * value.low);
    } else {
      BigInteger large = Decimals.toBigDecimal(value, 0).toBigInteger();
      BigInteger signed = times > 0 ? large : large.negate();
      addLarge(entry, sumBlob, signed);
      addLarge(entry, squaresBlob, signed.multiply(large));
    }
  }

  private BigInteger total(long entry, int part, int blobField) {
    return Sums.whole(table.page(entry), KeyedTable.offset(entry) + field + part)
        .add(large(entry, blobField));
  }

  private BigInteger large(long entry, int blobField) {
    return table.blob(entry, blobField, blob) == null
        ? BigInteger.ZERO
        : new BigInteger(blob.bytes, blob.offset, blob.length);
  }

  private void addLarge(long entry, int blobField, BigInteger value) {
    table.setBlob(entry, blobField, Slice.of(large(entry, blobField).add(value).toByteArray()));
  }
}
