package dev.millrace.runtime.text;

import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.SliceBuilder;

/** Integers as text. Like all the parsers here, these ignore blanks around a value. */
public final class IntegerText {
  private IntegerText() {}

  /** Reads a sign and digits, with no fraction or exponent, as a BIGINT. */
  public static long parse(byte[] bytes, int from, int to) {
    int at = Ascii.trimStart(bytes, from, to);
    int end = Ascii.trimEnd(bytes, at, to);
    boolean negative = at < end && bytes[at] == '-';
    if (negative || (at < end && bytes[at] == '+')) {
      at++;
    }
    if (at == end) {
      throw Ascii.isNot(bytes, from, to, "an integer");
    }
    long negated = 0; // the negative range is the larger
    boolean overflow = false;
    for (; at < end; at++) {
      if (!Ascii.isDigit(bytes[at])) {
        throw Ascii.isNot(bytes, from, to, "an integer");
      }
      overflow |= negated < Long.MIN_VALUE / 10;
      negated = negated * 10 - (bytes[at] - '0');
      overflow |= negated > 0;
    }
    if (overflow || (!negative && negated == Long.MIN_VALUE)) {
      throw Ascii.outOfRange(bytes, from, to, TypeKind.BIGINT);
    }
    return negative ? negated : -negated;
  }

  /** Reads an integer that must fit {@code kind}. */
  public static long parse(byte[] bytes, int from, int to, TypeKind kind) {
    long value = parse(bytes, from, to);
    if (value > max(kind) || value < ~max(kind)) {
      throw Ascii.outOfRange(bytes, from, to, kind);
    }
    return value;
  }

  /** The greatest value of an integer type. Its complement is the least. */
  public static long max(TypeKind kind) {
    return switch (kind) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  public static SliceBuilder print(long value, SliceBuilder out) {
    if (value >= 0) {
      return printPadded(value, digitCount(value), out);
    } else if (value == Long.MIN_VALUE) {
      return out.append(Long.toString(value));
    }
    return printPadded(-value, digitCount(-value), out.append((byte) '-'));
  }

  /** Prints a value that is not negative, and has at most {@code width} digits, with that many. */
  public static SliceBuilder printPadded(long value, int width, SliceBuilder out) {
    if (width <= 8) {
      Bytes.putLong(out.reserve(8), out.length, eightDigits(value) >>> (-width << 3));
      out.length += width;
      return out;
    }
    long high = value / 100_000_000;
    return printPadded(high, width - 8, out).appendWord(eightDigits(value - high * 100_000_000));
  }

  /** The digits of a value that is not negative; zero has one. */
  public static int digitCount(long value) {
    int guess = ((64 - Long.numberOfLeadingZeros(value | 1)) * 1233) >>> 12;
    return (value | 1) >= Ascii.powerOfTen(guess) ? guess + 1 : guess;
  }

  /** Halves the number three times over, dividing all of a word's lanes with one product. */
  private static long eightDigits(long value) {
    long upper = value / 10_000;
    long fours = upper | ((value - upper * 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | ((fours - hundreds * 100) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | ((pairs - tens * 10) << 8) | 0x3030303030303030L;
  }
}
