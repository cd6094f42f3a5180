package dev.millrace.runtime.window;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Relates a time attribute to the wall clock that windows follow. For a TIMESTAMP they are the
 * same; for a TIMESTAMP_LTZ the wall clock is the session's. One thread at a time uses it.
 */
public final class WindowClock {
  /** A window's last instant is this long before its end. */
  public static final long MILLISECOND = 1000;

  private static final long SECOND = 1_000_000;

  private final ZoneRules rules;

  // The offset last used, and the instants that it holds from and until.
  private long offset;
  private long validFrom = Long.MAX_VALUE;
  private long validUntil = Long.MIN_VALUE;

  public WindowClock(SqlType timeType, ZoneId zone) {
    rules = (timeType.kind() == TypeKind.TIMESTAMP_LTZ ? zone : ZoneOffset.UTC).getRules();
  }

  public long toWall(long time) {
    if (time < validFrom || time >= validUntil) {
      Instant instant = Instant.ofEpochSecond(Math.floorDiv(time, SECOND));
      offset = rules.getOffset(instant).getTotalSeconds() * SECOND;
      ZoneOffsetTransition previous = rules.previousTransition(instant.plusNanos(1));
      ZoneOffsetTransition next = rules.nextTransition(instant);
      validFrom = previous == null ? Long.MIN_VALUE : previous.toEpochSecond() * SECOND;
      validUntil = next == null ? Long.MAX_VALUE : next.toEpochSecond() * SECOND;
    }
    return time + offset;
  }

  /** The same, without what is finer than a window's bounds. */
  long toWallMillisecond(long time) {
    return floor(toWall(time), MILLISECOND, 0);
  }

  /** The last time at which the wall clock shows less than {@code end}: when its window closes. */
  public long lastTimeBefore(long end) {
    long wall = end - MILLISECOND;
    long guess = wall - offset;
    long day = 24 * 3600 * SECOND;
    if (guess - day >= validFrom && guess + day < validUntil) {
      return guess;
    }
    toWall(guess); // so that the next end, which is likely near, takes the short way
    LocalDateTime local =
        LocalDateTime.ofEpochSecond(Math.floorDiv(wall, SECOND), 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = rules.getTransition(local);
    if (change != null && change.isGap()) {
      return change.toEpochSecond() * SECOND - MILLISECOND;
    }
    ZoneOffset later = change == null ? rules.getOffset(local) : change.getOffsetAfter();
    return wall - later.getTotalSeconds() * SECOND;
  }

  /** The first time after a watermark at which a window that ends on this grid may close. */
  public long nextClosing(long watermark, long step, long origin) {
    if (watermark == Marks.NONE || watermark == Marks.END) {
      return watermark == Marks.NONE ? watermark + 1 : watermark;
    }
    long end = floor(toWall(watermark + MILLISECOND), step, origin) + step;
    return Math.min(end - offset, validUntil) - MILLISECOND;
  }

  /** The latest point at or before a time on a grid. */
  public static long floor(long wall, long step, long origin) {
    return wall - Math.floorMod(wall - origin, step);
  }
}
