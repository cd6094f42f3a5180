package dev.millrace.runtime.window;

/**
 * How time is cut into windows. Lengths are in microseconds, and whole milliseconds. The methods
 * speak of times on the wall clock, and are not for sessions, whose bounds depend on the rows.
 *
 * @param size a window's length; for CUMULATE the greatest, and for SESSION the gap
 * @param step HOP's slide or CUMULATE's step; for the other kinds, the size
 */
public record WindowShape(Kind kind, long size, long step, long offset) {
  /** The window functions. */
  public enum Kind {
    TUMBLE,
    HOP,
    CUMULATE,
    SESSION
  }

  /** The first end of a window after a time. Those that hold the time end every step from there. */
  long firstEnd(long wall) {
    return WindowClock.floor(wall, step, offset + size) + step;
  }

  /** The end of the last window that holds a time; before {@link #firstEnd} if none does. */
  long lastEnd(long wall) {
    return WindowClock.floor(wall, kind == Kind.CUMULATE ? size : step, offset) + size;
  }

  long startOf(long end) {
    return kind == Kind.CUMULATE ? WindowClock.floor(end - 1, size, offset) : end - size;
  }

  /** A slice is the time between two bounds of windows, so its rows all have the same windows. */
  long sliceStart(long wall) {
    return Math.max(WindowClock.floor(wall, step, offset), firstEnd(wall) - step);
  }

  long sliceEnd(long wall) {
    return Math.min(WindowClock.floor(wall, step, offset) + step, firstEnd(wall));
  }
}
