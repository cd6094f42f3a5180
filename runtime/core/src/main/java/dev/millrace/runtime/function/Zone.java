package dev.millrace.runtime.function;

import static dev.millrace.runtime.value.Calendar.MICROS_PER_DAY;
import static dev.millrace.runtime.value.Calendar.MICROS_PER_SECOND;

import dev.millrace.runtime.job.JobContext;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * The session's time zone, for one thread. It remembers between which two clock changes it was last
 * asked, so most conversions are one addition. All times are in microseconds.
 */
public final class Zone {
  private final ZoneId id;
  private final ZoneRules rules;
  private long from = Long.MAX_VALUE;
  private long to = Long.MIN_VALUE;
  private long offset;

  public Zone(JobContext context) {
    id = context.zone();
    rules = id.getRules();
  }

  public ZoneId id() {
    return id;
  }

  /** The time on the wall clock at an instant. */
  public long toLocal(long instant) {
    if (instant < from || instant >= to) {
      moveTo(instant);
    }
    return instant + offset;
  }

  /** A time that the clock shows twice is the first; one that it skips is moved past the gap. */
  public long toInstant(long local) {
    long instant = local - offset;
    if (instant - MICROS_PER_DAY >= from && instant < to) {
      return instant;
    }
    long seconds = Math.floorDiv(local, MICROS_PER_SECOND);
    long exact = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).atZone(id).toEpochSecond();
    instant = local + (exact - seconds) * MICROS_PER_SECOND;
    moveTo(instant);
    return instant;
  }

  private void moveTo(long micros) {
    Instant instant = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusNanos(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    from = previous == null ? Long.MIN_VALUE : previous.toEpochSecond() * MICROS_PER_SECOND;
    to = next == null ? Long.MAX_VALUE : next.toEpochSecond() * MICROS_PER_SECOND;
    offset = rules.getOffset(instant).getTotalSeconds() * MICROS_PER_SECOND;
  }
}
