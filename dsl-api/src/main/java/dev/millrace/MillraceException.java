package dev.millrace;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. Its message says what, where and how to fix it. */
public class MillraceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MillraceException(String message) {
    super(message);
  }

  public MillraceException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
