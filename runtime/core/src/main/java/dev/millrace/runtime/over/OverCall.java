package dev.millrace.runtime.over;

import dev.millrace.runtime.type.SqlType;

/**
 * One function over a window.
 *
 * @param amount the number of NTILE's tiles, or the distance to a neighbour, negative for LAG
 * @param valueColumn the input column of a neighbour's value
 * @param defaultColumn the input column that stands in for a missing neighbour, or {@link #NONE}
 */
public record OverCall(Kind kind, SqlType type, long amount, int valueColumn, int defaultColumn) {
  public static final int NONE = -1;

  /** What is computed. */
  public enum Kind {
    /** The next result of the window's kernel. */
    AGGREGATE,
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    /** LAG and LEAD. */
    NEIGHBOUR
  }

  public static OverCall of(Kind kind, SqlType type) {
    return new OverCall(kind, type, 0, NONE, NONE);
  }
}
