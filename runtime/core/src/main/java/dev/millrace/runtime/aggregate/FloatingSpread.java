package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.type.TypeKind;

/** The spread of doubles, from a running mean, so that a large mean costs no digits. */
public final class FloatingSpread implements Spread {
  public static final int WORDS = 4;

  private static final int COUNT = 0;
  private static final int MEAN = 1;
  private static final int SQUARES = 2;
  private static final int NOT_FINITE = 3;

  private final KeyedTable table;
  private final int field;
  private final int column;

  public FloatingSpread(KeyedTable table, int field, int column) {
    this.table = table;
    this.field = field;
    this.column = column;
  }

  @Override
  public void add(long entry, Batch input, int row) {
    change(entry, Double.longBitsToDouble(input.columns[column].words[row]), 1);
  }

  @Override
  public void retract(long entry, Batch input, int row) {
    change(entry, Double.longBitsToDouble(input.columns[column].words[row]), -1);
  }

  @Override
  public void merge(long entry, long other) {
    table.set(entry, field + NOT_FINITE, word(entry, NOT_FINITE) + word(other, NOT_FINITE));
    combine(entry, word(other, COUNT), real(other, MEAN), real(other, SQUARES));
  }

  @Override
  public void write(long entry, boolean sample, boolean root, Column column, int row) {
    long divisor = word(entry, COUNT) + word(entry, NOT_FINITE) - (sample ? 1 : 0);
    if (divisor <= 0) {
      column.setNull(row);
      return;
    }
    double variance =
        word(entry, NOT_FINITE) > 0 ? Double.NaN : real(entry, SQUARES) / (double) divisor;
    double result = root ? Math.sqrt(variance) : variance;
    column.clearNull(row);
    column.words[row] =
        Double.doubleToLongBits(column.type.kind() == TypeKind.FLOAT ? (float) result : result);
  }

  private void change(long entry, double value, int times) {
    if (Double.isFinite(value)) {
      combine(entry, times, value, 0);
    } else {
      table.set(entry, field + NOT_FINITE, word(entry, NOT_FINITE) + times);
    }
  }

  /** Adds a set of values, or with a negative count takes it away. */
  private void combine(long entry, long count, double mean, double squares) {
    long total = word(entry, COUNT) + count;
    double distance = mean - real(entry, MEAN);
    double newMean =
        total <= 0 ? 0 : real(entry, MEAN) + distance * (double) count / (double) total;
    double newSquares =
        real(entry, SQUARES) + squares + distance * (mean - newMean) * (double) count;
    table.set(entry, field + COUNT, Math.max(0, total));
    table.set(entry, field + MEAN, Double.doubleToRawLongBits(newMean));
    table.set(
        entry,
        field + SQUARES,
        Double.doubleToRawLongBits(total <= 1 ? 0 : Math.max(0, newSquares)));
  }

  private long word(long entry, int part) {
    return table.get(entry, field + part);
  }

  private double real(long entry, int part) {
    return Double.longBitsToDouble(word(entry, part));
  }
}
