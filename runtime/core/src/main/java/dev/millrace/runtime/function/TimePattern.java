package dev.millrace.runtime.function;

import static dev.millrace.runtime.value.Calendar.MICROS_PER_DAY;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_HOUR;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_MINUTE;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_SECOND;

import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.text.IntegerText;
import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.ValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@link DateTimeFormatter}, for one thread. Its usual fields are written as bytes,
 * and the last result serves for as long as the time stays within the pattern's finest unit.
 */
public final class TimePattern {
  private static final char TEXT = '\'';
  private static final long FIRST_DAY = Calendar.epochDay(1, 1, 1);
  private static final long END_DAY = Calendar.epochDay(10_000, 1, 1);

  /** A run of one letter; with {@code names}, the field's value picks one, as for months. */
  private record Step(char letter, int width, Slice[] names) {}

  private final String pattern;
  private final List<Step> steps = new ArrayList<>();
  private final SliceBuilder result = new SliceBuilder();

  /** Only for what the steps can't write. */
  private @Nullable DateTimeFormatter formatter;

  private boolean stepsSuffice = true;

  /** The finest unit in microseconds, or 0 if nanoseconds show. */
  private long unit = MICROS_PER_DAY;

  private long validFrom;
  private long validTo;
  private long validOffset;

  public TimePattern(String pattern) {
    this.pattern = pattern;
    for (int at = 0; at < pattern.length(); ) {
      at = pattern.charAt(at) == TEXT ? addQuoted(at + 1) : addRun(at);
    }
    if (!stepsSuffice) {
      formatter = compile(pattern);
    }
  }

  /** Spells a time on the wall clock of a zone that is {@code offset} microseconds from UTC. */
  Slice format(long micros, long nanos, long offset, ZoneId zone) {
    if (micros < validFrom || micros >= validTo || offset != validOffset) {
      write(micros, nanos, offset, zone);
    }
    return result;
  }

  private void write(long micros, long nanos, long offset, ZoneId zone) {
    result.clear();
    validTo = validFrom;
    long day = Calendar.dayOfMicros(micros);
    if (stepsSuffice && day >= FIRST_DAY && day < END_DAY) {
      long civil = Calendar.civil(day);
      long time = Calendar.timeOfMicros(micros);
      for (int i = 0; i < steps.size(); i++) {
        write(steps.get(i), day, civil, time, nanos);
      }
    } else {
      if (formatter == null) {
        formatter = compile(pattern);
      }
      Instant instant = Instant.EPOCH.plus(micros - offset, ChronoUnit.MICROS).plusNanos(nanos);
      try {
        result.append(formatter.format(instant.atZone(zone)));
      } catch (DateTimeException unfit) {
        throw new ValueException("the pattern '" + pattern + "' fails: " + unfit.getMessage());
      }
    }
    validFrom = unit == 0 ? 0 : Casts.truncate(micros, unit);
    validTo = validFrom + unit;
    validOffset = offset;
  }

  private void write(Step step, long day, long civil, long time, long nanos) {
    long value =
        switch (step.letter) {
          case 'y', 'u' -> step.width == 2 ? Calendar.yearOf(civil) % 100 : Calendar.yearOf(civil);
          case 'M' -> Calendar.monthOf(civil);
          case 'd' -> Calendar.dayOf(civil);
          case 'E' -> TimeFields.ofDay(CalendarUnit.ISODOW, day);
          case 'a' -> time / (12 * MICROS_PER_HOUR) + 1;
          case 'H' -> time / MICROS_PER_HOUR;
          case 'h' -> (time / MICROS_PER_HOUR + 11) % 12 + 1;
          case 'm' -> time / MICROS_PER_MINUTE % 60;
          case 's' -> time / MICROS_PER_SECOND % 60;
          case 'S' -> (time % MICROS_PER_SECOND * 1000 + nanos) / Ascii.powerOfTen(9 - step.width);
          default -> 1;
        };
    if (step.names.length > 0) {
      result.append(step.names[(int) value - 1]);
    } else {
      IntegerText.printPadded(value, Math.max(step.width, IntegerText.digitCount(value)), result);
    }
  }

  /** Adds the run of one character that begins at {@code from}, and returns its end. */
  private int addRun(int from) {
    int character = pattern.codePointAt(from);
    int end = from + Character.charCount(character);
    if (character >= 0x80 || !Character.isLetter(character)) {
      stepsSuffice &= "[]{}#".indexOf(character) < 0;
      addText(pattern.substring(from, end));
      return end;
    }
    while (end < pattern.length() && pattern.charAt(end) == character) {
      end++;
    }
    addField((char) character, end - from);
    return end;
  }

  private void addField(char letter, int width) {
    int maxWidth =
        switch (letter) {
          case 'a' -> 1;
          case 'd', 'H', 'h', 'm', 's' -> 2;
          case 'y', 'u', 'M', 'E' -> 4;
          case 'S' -> 9;
          default -> 0;
        };
    long finest =
        switch (letter) {
          case 'a', 'H', 'h', 'k', 'K' -> MICROS_PER_HOUR;
          case 'm', 'B' -> MICROS_PER_MINUTE;
          case 's' -> MICROS_PER_SECOND;
          case 'S' -> width <= 6 ? Ascii.powerOfTen(6 - width) : 0;
          case 'A', 'n', 'N' -> 0;
          default -> MICROS_PER_DAY;
        };
    unit = Math.min(unit, finest);
    stepsSuffice &= width <= maxWidth;
    if (stepsSuffice) {
      steps.add(new Step(letter, width, names(letter, width)));
    }
  }

  /** Adds the text up to the closing quote, and returns what follows it. */
  private int addQuoted(int from) {
    int end = pattern.indexOf(TEXT, from);
    while (end >= 0 && pattern.startsWith("''", end)) {
      end = pattern.indexOf(TEXT, end + 2);
    }
    if (end < 0) {
      stepsSuffice = false;
      return pattern.length();
    }
    addText(end == from ? "'" : pattern.substring(from, end).replace("''", "'"));
    return end + 1;
  }

  private void addText(String text) {
    steps.add(new Step(TEXT, 0, new Slice[] {Slice.of(text)}));
  }

  /** The words of a field that is not a number, from its value 1. */
  private static Slice[] names(char letter, int width) {
    LocalDateTime monday = LocalDateTime.of(2024, 1, 1, 0, 0);
    Slice[] names =
        new Slice[letter == 'a' ? 2 : letter == 'E' ? 7 : letter == 'M' && width > 2 ? 12 : 0];
    for (int i = 0; i < names.length; i++) {
      LocalDateTime sample =
          letter == 'a'
              ? monday.plusHours(12L * i)
              : letter == 'E' ? monday.plusDays(i) : monday.plusMonths(i);
      names[i] = Slice.of(compile(String.valueOf(letter).repeat(width)).format(sample));
    }
    return names;
  }

  private static DateTimeFormatter compile(String pattern) {
    try {
      return DateTimeFormatter.ofPattern(pattern, Locale.US);
    } catch (IllegalArgumentException wrong) {
      throw new ValueException(
          "'" + pattern + "' is not a valid pattern for a time: " + wrong.getMessage());
    }
  }
}
