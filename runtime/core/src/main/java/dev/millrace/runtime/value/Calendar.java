package dev.millrace.runtime.value;

/** The proleptic Gregorian calendar on plain numbers. A day is counted from 1970-01-01. */
public final class Calendar {
  public static final long MICROS_PER_MILLI = 1_000;
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

  /** The calendar repeats every 400 years, which have this many days. */
  private static final int DAYS_PER_ERA = 146_097;

  /** From 0000-03-01 to 1970-01-01. Counting years from March puts the leap day last. */
  private static final int DAYS_BEFORE_EPOCH = 719_468;

  private Calendar() {}

  /** The day of a date, which must {@linkplain #isValid be valid}. */
  public static long epochDay(int year, int month, int day) {
    long years = month > 2 ? year : year - 1L;
    int monthsSinceMarch = month > 2 ? month - 3 : month + 9;
    long centuries = Math.floorDiv(years, 100L);
    long leapDays = (years >> 2) - centuries + (centuries >> 2);
    return 365 * years + leapDays + (153 * monthsSinceMarch + 2) / 5 + day - 1 - DAYS_BEFORE_EPOCH;
  }

  /** A day's date in one word, for {@link #yearOf}, {@link #monthOf} and {@link #dayOf}. */
  public static long civil(long epochDay) {
    long days = epochDay + DAYS_BEFORE_EPOCH;
    long era = Math.floorDiv(days, (long) DAYS_PER_ERA);
    int dayOfEra = (int) (days - era * DAYS_PER_ERA);
    int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
    int sinceMarch = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
    int monthsSinceMarch = (5 * sinceMarch + 2) / 153;
    int day = sinceMarch - (153 * monthsSinceMarch + 2) / 5 + 1;
    int month = monthsSinceMarch < 10 ? monthsSinceMarch + 3 : monthsSinceMarch - 9;
    long year = era * 400 + yearOfEra + (month <= 2 ? 1 : 0);
    return (year << 16) | (month << 8) | day;
  }

  public static int yearOf(long civil) {
    return (int) (civil >> 16);
  }

  /** From 1. */
  public static int monthOf(long civil) {
    return (int) (civil >> 8) & 0xFF;
  }

  /** From 1. */
  public static int dayOf(long civil) {
    return (int) civil & 0xFF;
  }

  public static boolean isLeap(int year) {
    return (year & 3) == 0 && (year % 100 != 0 || year % 400 == 0);
  }

  public static int monthLength(int year, int month) {
    if (month == 2) {
      return isLeap(year) ? 29 : 28;
    }
    return 30 + ((month + (month >> 3)) & 1);
  }

  public static boolean isValid(int year, int month, int day) {
    return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= monthLength(year, month));
  }

  /** The day that holds a timestamp. */
  public static long dayOfMicros(long micros) {
    return Math.floorDiv(micros, MICROS_PER_DAY);
  }

  /** A timestamp's microseconds since midnight. */
  public static long timeOfMicros(long micros) {
    return Math.floorMod(micros, MICROS_PER_DAY);
  }
}
