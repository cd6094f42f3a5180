package dev.millrace.runtime.join;

/** Which rows a join gives. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** Each left row that has a match, once. */
  SEMI,
  /** Each left row that has none. */
  ANTI;

  /** Whether a left row without a match is given. */
  public boolean keepsLeft() {
    return this == LEFT || this == FULL || this == ANTI;
  }

  /** Whether a right row without a match is given. */
  public boolean keepsRight() {
    return this == RIGHT || this == FULL;
  }

  /** Whether the output has the right input's columns. */
  public boolean givesRight() {
    return this != SEMI && this != ANTI;
  }
}
