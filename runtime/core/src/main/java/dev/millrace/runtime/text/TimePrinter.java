package dev.millrace.runtime.text;

import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.SliceBuilder;

/** Prints dates, times and timestamps as SQL spells them. */
public final class TimePrinter {
  /** In place of a number of digits: as many as the fraction needs, and no point if it is zero. */
  public static final int NEEDED_DIGITS = -1;

  private TimePrinter() {}

  public static SliceBuilder printDate(long epochDay, SliceBuilder out) {
    long civil = Calendar.civil(epochDay);
    int year = Calendar.yearOf(civil);
    if (year < 0 || year > 9999) {
      return out.append(java.time.LocalDate.ofEpochDay(epochDay).toString());
    }
    byte[] bytes = out.reserve(10);
    int at = out.length;
    putPair(bytes, at, year / 100);
    putPair(bytes, at + 2, year % 100);
    bytes[at + 4] = '-';
    putPair(bytes, at + 5, Calendar.monthOf(civil));
    bytes[at + 7] = '-';
    putPair(bytes, at + 8, Calendar.dayOf(civil));
    out.length += 10;
    return out;
  }

  /** Prints {@code 07:08:09}, and {@code digits} digits of the second. */
  public static SliceBuilder printTime(long micros, int digits, SliceBuilder out) {
    return printTime(micros, 0, digits, out);
  }

  /** Prints {@code 2024-05-06 07:08:09}, and {@code digits} digits of the second. */
  public static SliceBuilder printTimestamp(long micros, long nanos, int digits, SliceBuilder out) {
    return printTimestamp(micros, nanos, digits, (byte) ' ', out);
  }

  /**
   * @param nanos the low word of a wide timestamp, or 0
   * @param separator what stands between the date and the time
   */
  public static SliceBuilder printTimestamp(
      long micros, long nanos, int digits, byte separator, SliceBuilder out) {
    printDate(Calendar.dayOfMicros(micros), out).append(separator);
    return printTime(Calendar.timeOfMicros(micros), nanos, digits, out);
  }

  private static SliceBuilder printTime(long micros, long nanos, int digits, SliceBuilder out) {
    int seconds = (int) (micros / Calendar.MICROS_PER_SECOND);
    byte[] bytes = out.reserve(8);
    int at = out.length;
    putPair(bytes, at, seconds / 3600);
    bytes[at + 2] = ':';
    putPair(bytes, at + 3, seconds / 60 % 60);
    bytes[at + 5] = ':';
    putPair(bytes, at + 6, seconds % 60);
    out.length += 8;
    long fraction = (micros - seconds * Calendar.MICROS_PER_SECOND) * 1000 + nanos;
    if (digits == 0 || (digits == NEEDED_DIGITS && fraction == 0)) {
      return out;
    }
    IntegerText.printPadded(fraction, 9, out.append((byte) '.'));
    if (digits != NEEDED_DIGITS) {
      out.length -= 9 - digits;
      return out;
    }
    while (out.bytes[out.length - 1] == '0') {
      out.length--;
    }
    return out;
  }

  private static void putPair(byte[] bytes, int at, int value) {
    bytes[at] = (byte) ('0' + value / 10);
    bytes[at + 1] = (byte) ('0' + value % 10);
  }
}
