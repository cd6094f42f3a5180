package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.type.TypeKind;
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

  public static void merge(long[] state, int at, long[] other, int otherAt) {
    long low = other[otherAt + 1];
    add(state, at, low);
    state[at] += other[otherAt] - (low >> 63);
  }

  /** The sum as an integer of a kind. */
  public static long result(long[] state, int at, TypeKind kind) {
    long low = state[at + 1];
    int unused = Long.SIZE - bits(kind);
    boolean fits = state[at] == low >> 63 && (low << unused) >> unused == low;
    return fits ? low : narrowed("a SUM", whole(state, at), kind);
  }

  static long narrowed(String what, BigInteger value, TypeKind kind) {
    if (value.bitLength() >= bits(kind)) {
      throw new ValueException(
          "%s overflows: %s does not fit in %s; CAST its argument to a wider type, such as DECIMAL(38, 0)"
              .formatted(what, value, kind));
    }
    return value.longValue();
  }

  private static int bits(TypeKind kind) {
    return kind == TypeKind.BIGINT
        ? Long.SIZE
        : kind == TypeKind.INT ? Integer.SIZE : kind == TypeKind.SMALLINT ? Short.SIZE : Byte.SIZE;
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

  static BigInteger whole(long[] state, int at) {
    return new BigInteger(
        ByteBuffer.allocate(2 * Long.BYTES).putLong(state[at]).putLong(state[at + 1]).array());
  }
}
