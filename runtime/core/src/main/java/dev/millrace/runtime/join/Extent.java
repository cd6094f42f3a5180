package dev.millrace.runtime.join;

/**
 * The stretch of some order that a row covers. Two rows can match only if each starts at or before
 * the other's end, which describes BETWEEN, overlaps, one inequality and the bounds of an interval
 * join alike. Values count as their {@linkplain OrderCodec#prefix prefixes}.
 *
 * @param startColumn {@link #OPEN} if the row has no start
 * @param startShift added to the column's value
 */
public record Extent(int startColumn, long startShift, int endColumn, long endShift) {
  public static final int OPEN = -1;

  /** Of a join without a range. */
  public static final Extent EVERYWHERE = new Extent(OPEN, 0, OPEN, 0);

  /** Whether one column decides the whole extent. */
  boolean isPoint() {
    return startColumn == endColumn || startColumn == OPEN || endColumn == OPEN;
  }

  /** A sum that stops at the ends of the order. */
  static long shifted(long value, long shift) {
    long sum = value + shift;
    if (((value ^ sum) & (shift ^ sum)) < 0) {
      return shift < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return sum;
  }
}
