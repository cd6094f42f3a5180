package dev.millrace.runtime.function;

import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Wide;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * A reusable 256-bit integer: room for the product of two DECIMALs until it has been rounded. It
 * also holds the 128-bit result of the call that it belongs to.
 */
public final class Int256 {
  /** The most digits that one division drops: the divisor must fit half a word. */
  private static final int DIGITS_AT_ONCE = 9;

  private static final long LOW_HALF = 0xFFFF_FFFFL;

  final Wide result = new Wide();

  /** Two's complement, lowest word first. */
  private final long[] words = new long[4];

  Int256 clear() {
    Arrays.fill(words, 0);
    return this;
  }

  /** Adds {@code a * b}, or takes it away. */
  Int256 addProduct(Wide a, Wide b, boolean subtract) {
    boolean negative = (a.high < 0) ^ (b.high < 0) ^ subtract;
    long aLow = Decimals.absoluteLow(a.high, a.low);
    long aHigh = Decimals.absoluteHigh(a.high, a.low);
    long bLow = Decimals.absoluteLow(b.high, b.low);
    long bHigh = Decimals.absoluteHigh(b.high, b.low);
    negateIf(negative);
    addUnsignedProduct(0, aLow, bLow);
    addUnsignedProduct(1, aLow, bHigh);
    addUnsignedProduct(1, aHigh, bLow);
    addUnsignedProduct(2, aHigh, bHigh);
    negateIf(negative);
    return this;
  }

  /** Divides by a power of ten. */
  Int256 dropDigits(int digits, RoundingMode mode) {
    if (digits == 0) {
      return this;
    }
    boolean negative = words[3] < 0;
    negateIf(negative);
    long lesserDigits = 0;
    for (int left = digits - 1; left > 0; left -= DIGITS_AT_ONCE) {
      lesserDigits |= divide(Ascii.powerOfTen(Math.min(left, DIGITS_AT_ONCE)));
    }
    long digit = divide(10);
    boolean inexact = (digit | lesserDigits) != 0;
    boolean awayFromZero =
        switch (mode) {
          case HALF_UP -> digit >= 5;
          case FLOOR -> inexact && negative;
          case CEILING -> inexact && !negative;
          case DOWN -> false;
          default -> throw new IllegalArgumentException("no SQL function rounds " + mode);
        };
    add(0, awayFromZero ? 1 : 0);
    negateIf(negative);
    return this;
  }

  int signum() {
    return words[3] < 0 ? -1 : (words[0] | words[1] | words[2] | words[3]) == 0 ? 0 : 1;
  }

  /** This number as an unscaled value of {@code type}, which it must fit. */
  Wide toDecimal(SqlType type) {
    long sign = words[1] >> 63;
    if (words[2] != sign || words[3] != sign) {
      throw Decimals.overflow(type);
    }
    return Decimals.checked(result.set(words[1], words[0]), type);
  }

  private long divide(long divisor) {
    long remainder = 0;
    for (int i = words.length - 1; i >= 0; i--) {
      if ((remainder | words[i]) != 0) {
        long upper = remainder << 32 | words[i] >>> 32;
        long lower = (upper % divisor) << 32 | (words[i] & LOW_HALF);
        words[i] = (upper / divisor) << 32 | (lower / divisor);
        remainder = lower % divisor;
      }
    }
    return remainder;
  }

  private void addUnsignedProduct(int at, long a, long b) {
    add(at, a * b);
    add(at + 1, Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a));
  }

  private void add(int at, long unsigned) {
    long carry = unsigned;
    for (int i = at; carry != 0 && i < words.length; i++) {
      words[i] += carry;
      carry = Long.compareUnsigned(words[i], carry) < 0 ? 1 : 0;
    }
  }

  private void negateIf(boolean negate) {
    if (negate) {
      for (int i = 0; i < words.length; i++) {
        words[i] = ~words[i];
      }
      add(0, 1);
    }
  }
}
