package dev.millrace.runtime.function;

/** Lets a {@link SqlFunction} that returns a primitive give NULL: {@code return flag.raise()}. */
public final class NullFlag {
  private boolean raised;

  /** Makes this call's result NULL. */
  public int raise() {
    raised = true;
    return 0;
  }

  /** Whether the last call gave NULL. Lowers the flag for the next. */
  public boolean take() {
    boolean wasRaised = raised;
    raised = false;
    return wasRaised;
  }
}
