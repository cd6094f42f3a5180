package dev.millrace.runtime.window;

import dev.millrace.runtime.type.SqlType;
import java.time.ZoneId;

/** Finds the tumbling window of one time after another, quickly when it is the same window. */
final class Tumbler {
  final WindowClock clock;
  private final WindowShape shape;
  long start;
  long end;

  /** The window's last instant, as the time attribute counts. */
  long time;

  Tumbler(WindowShape shape, SqlType timeType, ZoneId zone) {
    this.shape = shape;
    this.clock = new WindowClock(timeType, zone);
  }

  void moveTo(long rowTime) {
    long wall = clock.toWall(rowTime);
    if (wall < start || wall >= end) {
      start = WindowClock.floor(wall, shape.size(), shape.offset());
      end = start + shape.size();
      time = clock.lastTimeBefore(end);
    }
  }
}
