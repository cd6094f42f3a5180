package dev.millrace.runtime.pattern;

import java.util.List;

/**
 * A sequence of variables, and what happens around a match of them.
 *
 * @param within a match lasts less than this many microseconds; zero if there is no limit
 * @param skipVariable the variable that {@code skip} names, if it names one
 */
public record RowPattern(
    List<PatternVariable> variables, long within, Skip skip, int skipVariable) {
  /** One word tells which variables a row may belong to. */
  public static final int MOST_VARIABLES = Long.SIZE;

  /** Where the next match may begin. */
  public enum Skip {
    TO_NEXT_ROW,
    PAST_LAST_ROW,
    TO_FIRST,
    TO_LAST
  }

  /** The last variable that needs a row, or -1. */
  public int lastRequired() {
    int last = variables.size() - 1;
    while (last >= 0 && variables.get(last).min() == 0) {
      last--;
    }
    return last;
  }

  /**
   * For each variable, whether it gets the fewer rows when two matches end together. In Flink the
   * earlier variable gets more, even if reluctant, but that would starve a greedy last one.
   */
  boolean[] prefersFewer() {
    boolean[] fewer = new boolean[variables.size()];
    for (int i = 0; i < fewer.length; i++) {
      fewer[i] = variables.get(i).reluctant() && (i >= lastRequired() || endsGreedily());
    }
    return fewer;
  }

  /** Whether a match may be complete, and yet wait for more rows. */
  boolean endsGreedily() {
    return variables.stream().skip(lastRequired()).anyMatch(PatternVariable::greedy);
  }
}
