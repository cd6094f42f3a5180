package dev.millrace.runtime.engine;

import dev.millrace.MillraceException;
import org.jspecify.annotations.Nullable;

/** Holds the failure that stopped an engine, for every thread that comes asking. */
final class Health {
  private volatile @Nullable Throwable failure;
  private volatile boolean reported;

  void fail(Throwable cause) {
    failure = cause;
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** Throws the failure, if there is one, as a new exception with the caller's own stack. */
  void check() {
    Throwable cause = failure;
    if (cause != null) {
      reported = true;
      String message = cause instanceof MillraceException ? cause.getMessage() : cause.toString();
      throw new MillraceException("the engine has stopped: " + message, cause);
    }
  }

  void checkUnlessReported() {
    if (!reported) {
      check();
    }
  }

  /** For a wait that was interrupted: keeps the thread's flag, and gives what to throw. */
  static MillraceException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new MillraceException("interrupted while waiting for the engine", cause);
  }
}
