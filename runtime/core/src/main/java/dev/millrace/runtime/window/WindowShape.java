package dev.millrace.runtime.window;

/**
 * How time is cut into windows. Lengths are in microseconds.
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
}
