package dev.millrace.runtime.function;

import static dev.millrace.runtime.value.Calendar.MICROS_PER_DAY;

import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.ValueException;

/** The keywords of EXTRACT, FLOOR, CEIL and TIMESTAMPDIFF. */
public enum CalendarUnit {
  MILLENNIUM(12_000, 0),
  CENTURY(1_200, 0),
  DECADE(120, 0),
  YEAR(12, 0),
  QUARTER(3, 0),
  MONTH(1, 0),
  WEEK(0, 7 * MICROS_PER_DAY),
  DAY(0, MICROS_PER_DAY),
  HOUR(0, Calendar.MICROS_PER_HOUR),
  MINUTE(0, Calendar.MICROS_PER_MINUTE),
  SECOND(0, Calendar.MICROS_PER_SECOND),
  MILLISECOND(0, Calendar.MICROS_PER_MILLI),
  MICROSECOND(0, 1),
  NANOSECOND(0, 0),
  DOW(0, 0),
  ISODOW(0, 0),
  DOY(0, 0),
  ISOYEAR(0, 0),
  EPOCH(0, 0);

  /** The unit's length, if it is a number of months; else 0. */
  final int months;

  /** The unit's length, if it is a number of microseconds; else 0. */
  final long micros;

  CalendarUnit(int months, long micros) {
    this.months = months;
    this.micros = micros;
  }

  boolean isWithinDay() {
    return this == NANOSECOND || (micros > 0 && micros < MICROS_PER_DAY);
  }

  ValueException doesNotApply(String to) {
    return new ValueException("the unit " + this + " does not apply to " + to);
  }
}
