package dev.millrace.runtime.function;

import dev.millrace.runtime.value.ValueException;
import dev.millrace.runtime.value.Wide;

/** Arithmetic on unscaled DECIMAL values. */
public final class Decimals {
  private Decimals() {}

  /** Adds to the 128-bit sum whose high word is {@code sum[at]} and low word the next. */
  public static void addTo(long[] sum, int at, long high, long low) {
    long sumLow = sum[at + 1] + low;
    sum[at] += high + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
    sum[at + 1] = sumLow;
  }

  /** The opposite of {@link #addTo}. */
  public static void subtractFrom(long[] sum, int at, long high, long low) {
    addTo(sum, at, ~high + (low == 0 ? 1 : 0), -low);
  }

  /** The sum divided by the count, with {@code extraScale} more digits, rounded half up. */
  public static Wide average(long high, long low, long count, int extraScale, Wide out) {
    throw new ValueException("AVG of DECIMAL is not supported yet");
  }
}
