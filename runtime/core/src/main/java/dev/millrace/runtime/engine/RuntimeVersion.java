package dev.millrace.runtime.engine;

import dev.millrace.MillraceException;

/** Generated code calls the runtime's internals, so it runs only on the version it was made for. */
public final class RuntimeVersion {
  private static final String VERSION = "0.1.0-SNAPSHOT";

  private RuntimeVersion() {}

  public static String current() {
    return VERSION;
  }

  public static void require(String generatedFor) {
    if (!VERSION.equals(generatedFor)) {
      throw new MillraceException(
          "these queries were compiled by millrace-processor %s, but millrace-runtime is %s; give both the same version, and rebuild"
              .formatted(generatedFor, VERSION));
    }
  }
}
