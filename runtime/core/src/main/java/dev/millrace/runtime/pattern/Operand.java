package dev.millrace.runtime.pattern;

import dev.millrace.runtime.type.SqlType;

/**
 * A value that a condition or a measure reads from a match.
 *
 * @param variable whose rows it reads, or {@link #ALL}
 * @param offset how many rows after the first, or before the last
 * @param back how many rows of the partition to go back from there, for PREV
 * @param index a column, or for {@link Kind#AGGREGATE} the number of an aggregate
 */
public record Operand(Kind kind, int variable, int offset, int back, int index, SqlType type) {
  /** The variable that stands for the whole match. */
  public static final int ALL = -1;

  /** What is read. */
  public enum Kind {
    FIRST,
    LAST,
    /** The number of rows. */
    SIZE,
    AGGREGATE,
    /** The time at which the match was decided. */
    TIME
  }

  public boolean readsColumn() {
    return kind == Kind.FIRST || kind == Kind.LAST;
  }

  /** Whether this counts back from the last row of a variable, or of the whole match. */
  public boolean trails(int trailed) {
    return kind == Kind.LAST && (variable == trailed || variable == ALL);
  }

  public Operand withIndex(int newIndex) {
    return new Operand(kind, variable, offset, back, newIndex, type);
  }
}
