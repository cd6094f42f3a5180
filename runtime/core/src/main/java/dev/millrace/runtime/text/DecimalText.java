package dev.millrace.runtime.text;

import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;

/** Decimals as text. Parsing takes an exponent, and rounds half up to the scale. */
public final class DecimalText {
  private static final long UNUSUAL = Long.MIN_VALUE;

  /** BigDecimal takes quadratic time to read its digits. */
  private static final int MAX_LENGTH = 2_000;

  private DecimalText() {}

  /** The unscaled value, for a precision of at most 18. */
  public static long parse(byte[] bytes, int from, int to, int precision, int scale) {
    long value = plain(bytes, from, to, scale);
    if (value != UNUSUAL && Math.abs(value) < Ascii.powerOfTen(precision)) {
      return value;
    }
    return general(bytes, from, to, precision, scale).longValue();
  }

  /** The unscaled value, for a precision above 18. */
  public static Wide parseWide(
      byte[] bytes, int from, int to, int precision, int scale, Wide into) {
    long value = plain(bytes, from, to, scale);
    if (value != UNUSUAL) {
      return into.set(value);
    }
    BigInteger unscaled = general(bytes, from, to, precision, scale);
    return into.set(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
  }

  /** Prints exactly {@code scale} digits after the point, and never an exponent. */
  public static SliceBuilder print(long unscaled, int scale, SliceBuilder out) {
    if (scale == 0) {
      return IntegerText.print(unscaled, out);
    } else if (scale > SqlType.MAX_WORD_DECIMAL_DIGITS || unscaled == Long.MIN_VALUE) {
      return out.append(BigDecimal.valueOf(unscaled, scale).toPlainString());
    }
    if (unscaled < 0) {
      out.append((byte) '-');
    }
    long magnitude = Math.abs(unscaled);
    long unit = Ascii.powerOfTen(scale);
    long whole = magnitude / unit;
    IntegerText.print(whole, out).append((byte) '.');
    return IntegerText.printPadded(magnitude - whole * unit, scale, out);
  }

  public static SliceBuilder printWide(Wide unscaled, int scale, SliceBuilder out) {
    return unscaled.fitsWord()
        ? print(unscaled.low, scale, out)
        : out.append(toBigDecimal(unscaled, scale).toPlainString());
  }

  static BigDecimal toBigDecimal(Wide unscaled, int scale) {
    byte[] bits =
        java.nio.ByteBuffer.allocate(16).putLong(unscaled.high).putLong(unscaled.low).array();
    return new BigDecimal(new BigInteger(bits), scale);
  }

  /** Reads digits and a point whose unscaled value has at most 18 digits. */
  private static long plain(byte[] bytes, int from, int to, int scale) {
    boolean negative = from < to && bytes[from] == '-';
    int first = negative ? from + 1 : from;
    int at = first;
    long value = 0;
    while (at < to && Ascii.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    if (at == first || at - first + scale > SqlType.MAX_WORD_DECIMAL_DIGITS) {
      return UNUSUAL;
    } else if (at < to && bytes[at++] != '.') {
      return UNUSUAL;
    }
    int missing = scale;
    for (; at < to; at++, missing--) {
      if (!Ascii.isDigit(bytes[at])) {
        return UNUSUAL;
      } else if (missing > 0) {
        value = value * 10 + (bytes[at] - '0');
      } else if (missing == 0 && bytes[at] >= '5') {
        value++;
      }
    }
    value *= Ascii.powerOfTen(Math.max(missing, 0));
    return negative ? -value : value;
  }

  private static BigInteger general(byte[] bytes, int from, int to, int precision, int scale) {
    if (to - from > MAX_LENGTH) {
      throw Ascii.isNot(bytes, from, to, "a number of at most " + MAX_LENGTH + " characters");
    }
    BigDecimal value;
    try {
      value = new BigDecimal(new String(bytes, from, to - from, StandardCharsets.US_ASCII).strip());
    } catch (NumberFormatException malformed) {
      throw Ascii.isNot(bytes, from, to, "a number");
    }
    // A huge exponent is settled here, before setScale would spell it out.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -scale) {
      return BigInteger.ZERO;
    } else if (wholeDigits <= precision - scale) {
      value = value.setScale(scale, RoundingMode.HALF_UP);
      if (value.precision() <= precision) {
        return value.unscaledValue();
      }
    }
    throw Ascii.outOfRange(bytes, from, to, SqlType.decimal(precision, scale));
  }
}
