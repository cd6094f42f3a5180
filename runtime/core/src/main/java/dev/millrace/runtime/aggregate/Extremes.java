package dev.millrace.runtime.aggregate;

/**
 * MIN and MAX of words over rows that are never retracted. The state is the value mapped so that
 * zero loses to every other, which spares a test for the first row.
 */
public final class Extremes {
  /** What MAX, and MIN, XOR a value with on its way into the state and out of it. */
  public static final long GREATEST = Long.MIN_VALUE;

  public static final long LEAST = Long.MAX_VALUE;

  private Extremes() {}

  public static long keep(long state, long mapped) {
    return Math.max(state ^ Long.MIN_VALUE, mapped ^ Long.MIN_VALUE) ^ Long.MIN_VALUE;
  }

  /** Maps the bits of a double to a long with the same order, and back. NaN is the greatest. */
  public static long ordered(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /** The same, for bits that may be any of the NaNs. */
  public static long orderedInput(long bits) {
    return ordered(Double.doubleToLongBits(Double.longBitsToDouble(bits)));
  }
}
