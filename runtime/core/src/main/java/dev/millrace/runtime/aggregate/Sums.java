package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.value.ValueException;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Exact sums, kept in two words, high and then low, so that only a result can overflow. */
public final class Sums {
  private Sums() {}

  public static void add(long[] state, int at, long value) {
    long before = state[at + 1];
    long low = before + value;
    state[at + 1] = low;
    state[at] += (value >> 63) + (((before & value) | ((before | value) & ~low)) >>> 63);
  }

  public static void subtract(long[] state, int at, long value) {
    add(state, at, ~value);
    add(state, at, 1);
  }

  /** The sum as an integer of {@code bits} bits. */
  public static long result(long[] state, int at, int bits) {
    long low = state[at + 1];
    int unused = Long.SIZE - bits;
    if (state[at] != low >> 63 || (low << unused) >> unused != low) {
      throw new ValueException(
          "a SUM overflows: "
              + whole(state, at)
              + " does not fit in "
              + bits
              + " bits; CAST its argument to a wider type, such as BIGINT or DECIMAL(38, 0)");
    }
    return low;
  }

  /** The mean of integers, truncated toward zero. */
  public static long mean(long[] state, int at, long count) {
    long low = state[at + 1];
    return state[at] == low >> 63
        ? low / count
        : whole(state, at).divide(BigInteger.valueOf(count)).longValue();
  }

  /** Adds to a sum of doubles, kept as its bits. */
  public static long addFloating(long sum, long value) {
    return Double.doubleToRawLongBits(
        Double.longBitsToDouble(sum) + Double.longBitsToDouble(value));
  }

  /** A sum of doubles over {@code divisor}, with {@code single} rounded to a FLOAT. */
  public static long floating(long sum, long divisor, boolean single) {
    double value = Double.longBitsToDouble(sum) / (double) divisor;
    return Double.doubleToLongBits(single ? (float) value : value);
  }

  private static BigInteger whole(long[] state, int at) {
    return new BigInteger(
        ByteBuffer.allocate(2 * Long.BYTES).putLong(state[at]).putLong(state[at + 1]).array());
  }
}
