package dev.millrace.runtime.over;

/**
 * The rows that an aggregate function sees. Bounds are distances from the current row, negative
 * before it: in rows, or in the units of the ORDER BY column's words. The least and greatest long
 * stand for UNBOUNDED.
 */
public record Frame(boolean rows, long from, long to) {
  /** All the rows up to the current one's last peer, as when a window names no frame. */
  public static final Frame DEFAULT = new Frame(false, Long.MIN_VALUE, 0);

  public boolean startsUnbounded() {
    return from == Long.MIN_VALUE;
  }

  public boolean endsUnbounded() {
    return to == Long.MAX_VALUE;
  }

  /** The rows whose frames change when the current row comes or goes. */
  Frame mirrored() {
    return new Frame(
        rows,
        endsUnbounded() ? Long.MIN_VALUE : -Math.max(to, 0),
        startsUnbounded() ? Long.MAX_VALUE : -Math.min(from, 0));
  }
}
