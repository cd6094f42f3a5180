package dev.millrace.runtime.pattern;

import java.util.Arrays;

/**
 * A match, partial or complete. Each variable takes consecutive rows, so their numbers tell all,
 * and an attempt that takes one more row for the same variable does not change.
 *
 * <pre>
 * | time of the first row | current variable | first row of each variable so far | end |
 * </pre>
 */
final class Attempt {
  static final int TIME = 0;
  static final int VARIABLE = 1;
  static final int START = 2;

  final long[] words;

  Attempt(RowPattern pattern) {
    words = new long[START + pattern.variables().size() + 1];
  }

  void begin(long row, long time) {
    Arrays.fill(words, row);
    words[TIME] = time;
    words[VARIABLE] = 0;
  }

  void set(long[] source, int from) {
    for (int i = 0; i < words.length; i++) {
      words[i] = source[from + i];
    }
  }

  long start() {
    return words[START];
  }

  /** The row after a complete match. */
  long end() {
    return words[words.length - 1];
  }

  int variable() {
    return (int) words[VARIABLE];
  }

  /** How many of the rows before this one the current variable has. */
  long taken(long row) {
    return row - words[START + variable()];
  }

  /** Goes on to the next variable, which begins at this row. */
  void enterNext(long row) {
    words[START + (int) ++words[VARIABLE]] = row;
  }

  /** Ends the match before this row. */
  void complete(long row) {
    while (START + variable() < words.length - 1) {
      enterNext(row);
    }
  }

  /** The first row of a variable, when the rows so far end before {@code end}. */
  long from(int variable, long end) {
    return variable > variable() ? end : words[START + Math.max(0, variable)];
  }

  /** The row after a variable's last. */
  long to(int variable, long end) {
    return variable == Operand.ALL ? end : from(variable + 1, end);
  }

  /** Whether the quantifiers prefer this to another attempt with the same start and variable. */
  boolean beats(Attempt other, boolean[] prefersFewer) {
    for (int i = 0; i < variable(); i++) {
      long longer = words[START + i + 1] - other.words[START + i + 1];
      if (longer != 0) {
        return prefersFewer[i] == (longer < 0);
      }
    }
    return false;
  }
}
