package dev.millrace.runtime.pattern;

/** A variable of a pattern, which takes from {@code min} to {@code max} consecutive rows. */
public record PatternVariable(String name, int min, int max, boolean reluctant) {
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  /** Whether no later variable may have a row that this one's condition accepts. */
  public boolean greedy() {
    return !reluctant && min != max && max > 1;
  }

  public boolean loops() {
    return max == UNBOUNDED;
  }
}
