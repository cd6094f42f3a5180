package dev.millrace.runtime.text;

import dev.millrace.runtime.value.ValueException;
import java.nio.charset.StandardCharsets;

/** What the parsers share: blanks, digits a word at a time, and how a bad value is shown. */
public final class Ascii {
  /** Times a byte, a word of eight such bytes. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final int SHOWN_BYTES = 60;
  private static final long[] POWERS_OF_TEN =
      java.util.stream.LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  private Ascii() {}

  /** For exponents from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  public static boolean isBlank(byte character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
  }

  /** Where the range begins once leading blanks are dropped. */
  public static int trimStart(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Where the range ends once trailing blanks are dropped. */
  public static int trimEnd(byte[] bytes, int from, int to) {
    int at = to;
    while (at > from && isBlank(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** How many of a word's bytes, from the lowest, are digits. */
  public static int leadingDigits(long word) {
    long values = word ^ 0x3030303030303030L;
    return Long.numberOfTrailingZeros(((values + 0x7676767676767676L) | values) & HIGH_BITS) >>> 3;
  }

  /** The number that a word's first {@code count} digits spell, for a count from 1 to 8. */
  public static long digitsValue(long word, int count) {
    long digits = (word & 0x0F0F0F0F0F0F0F0FL) << (-count << 3);
    long pairs = ((digits * 2561) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * 6553601) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * 42949672960001L) >>> 32;
  }

  /** Whether a range spells a lower-case word, in either case. */
  public static boolean spells(byte[] bytes, int from, int to, String word) {
    if (to - from != word.length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if ((bytes[i] | 0x20) != word.charAt(i - from)) {
        return false;
      }
    }
    return true;
  }

  /** A value in quotes, cut short and with control characters made visible, for a message. */
  public static String quote(byte[] bytes, int from, int to) {
    int shown = Math.min(to - from, SHOWN_BYTES);
    StringBuilder text = new StringBuilder("'");
    for (char c : new String(bytes, from, shown, StandardCharsets.UTF_8).toCharArray()) {
      text.append(Character.isISOControl(c) ? String.format("\\u%04x", (int) c) : c);
    }
    return text.append(shown < to - from ? "...'" : "'").toString();
  }

  static ValueException isNot(byte[] bytes, int from, int to, String expected) {
    return new ValueException(quote(bytes, from, to) + " is not " + expected);
  }

  static ValueException outOfRange(byte[] bytes, int from, int to, Object type) {
    return new ValueException(quote(bytes, from, to) + " is out of range for " + type);
  }
}
