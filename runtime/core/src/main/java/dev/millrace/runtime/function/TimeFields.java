package dev.millrace.runtime.function;

import static dev.millrace.runtime.value.Calendar.MICROS_PER_DAY;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_HOUR;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_MILLI;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_MINUTE;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_SECOND;

import dev.millrace.runtime.value.Calendar;

/** Reads the fields of a time on the wall clock, and rounds it to them. */
final class TimeFields {
  /** 1970 began on a Thursday, four days after a Sunday. */
  private static final int DAYS_SINCE_SUNDAY = 4;

  private TimeFields() {}

  /** A field of a span of less than a day. It tests for each unit, as the JIT folds no switch. */
  static long ofTime(CalendarUnit unit, long micros) {
    if (unit == CalendarUnit.HOUR) {
      return micros / MICROS_PER_HOUR;
    } else if (unit == CalendarUnit.MINUTE) {
      return micros / MICROS_PER_MINUTE % 60;
    } else if (unit == CalendarUnit.SECOND) {
      return micros / MICROS_PER_SECOND % 60;
    }
    long fraction = micros % MICROS_PER_SECOND;
    return switch (unit) {
      case MILLISECOND -> fraction / MICROS_PER_MILLI;
      case MICROSECOND -> fraction;
      case NANOSECOND -> fraction * 1000;
      default -> throw unit.doesNotApply("a time of day");
    };
  }

  static long ofDay(CalendarUnit unit, long day) {
    long civil = Calendar.civil(day);
    int year = Calendar.yearOf(civil);
    return switch (unit) {
      case MILLENNIUM -> Math.floorDiv(year + 999, 1000);
      case CENTURY -> Math.floorDiv(year + 99, 100);
      case DECADE -> year / 10;
      case YEAR -> year;
      case QUARTER -> (Calendar.monthOf(civil) + 2) / 3;
      case MONTH -> Calendar.monthOf(civil);
      case DAY -> Calendar.dayOf(civil);
      case DOY -> day - Calendar.epochDay(year, 1, 1) + 1;
      case DOW -> Math.floorMod(day + DAYS_SINCE_SUNDAY, 7) + 1;
      case ISODOW -> isoDayOfWeek(day);
      // An ISO week belongs to the year that has its Thursday.
      case ISOYEAR -> ofDay(CalendarUnit.YEAR, day + 4 - isoDayOfWeek(day));
      case WEEK -> (ofDay(CalendarUnit.DOY, day + 4 - isoDayOfWeek(day)) + 6) / 7;
      default -> throw unit.doesNotApply("a date");
    };
  }

  /** The start of the unit that holds a time, or of the unit {@code later} units after it. */
  static long startOf(CalendarUnit unit, long micros, int later) {
    if (unit.micros > 0) {
      long shift = unit == CalendarUnit.WEEK ? DAYS_SINCE_SUNDAY * MICROS_PER_DAY : 0;
      return micros - Math.floorMod(micros + shift, unit.micros) + later * unit.micros;
    } else if (unit.months == 0) {
      throw unit.doesNotApply("FLOOR or CEIL");
    }
    // Centuries and millennia begin with their year 1.
    int shift = unit.months >= CalendarUnit.CENTURY.months ? 12 : 0;
    long month = TimeArithmetic.monthOfDay(Calendar.dayOfMicros(micros));
    long first = month - Math.floorMod(month - shift, unit.months) + (long) later * unit.months;
    return TimeArithmetic.dayInMonth(first, 1) * MICROS_PER_DAY;
  }

  private static int isoDayOfWeek(long day) {
    return Math.floorMod(day + DAYS_SINCE_SUNDAY - 1, 7) + 1;
  }
}
