package dev.millrace.codegen.plan.trait;

import dev.millrace.runtime.type.SqlType;

/**
 * What a column has to do with time.
 *
 * @param clockType the type of the time attribute that it is, or that its window was cut from
 * @param isWindowTime whether an event time is the last instant of the row's window, so that it is
 *     still on time when the window closes
 */
public record TimeRole(Kind kind, SqlType clockType, boolean isWindowTime) {
  public TimeRole(Kind kind, SqlType clockType) {
    this(kind, clockType, false);
  }

  /** The roles. */
  public enum Kind {
    /** Watermarks speak of it. */
    EVENT,
    /** The time of arrival. */
    PROCESSING,
    WINDOW_START,
    /** No row with this end comes, but late, once the watermark has reached the window's time. */
    WINDOW_END
  }
}
