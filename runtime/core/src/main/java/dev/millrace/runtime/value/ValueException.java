package dev.millrace.runtime.value;

import dev.millrace.MillraceException;

/**
 * A value that can't be read, computed or stored. Whoever knows the row, or the file and line,
 * catches it and says where.
 */
public final class ValueException extends MillraceException {
  private static final long serialVersionUID = 1L;

  public ValueException(String message) {
    super(message);
  }

  /** No user is shown the stack, and TRY_CAST may catch one of these for every row. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
