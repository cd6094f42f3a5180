package dev.millrace.runtime.batch;

import java.util.List;

/** The kinds of change, as {@link Batch#kinds} holds them. */
public final class Kinds {
  public static final byte INSERT = 0;
  public static final byte UPDATE_BEFORE = 1;
  public static final byte UPDATE_AFTER = 2;
  public static final byte DELETE = 3;

  private static final List<String> SYMBOLS = List.of("+I", "-U", "+U", "-D");

  private Kinds() {}

  public static boolean retracts(byte kind) {
    return (kind & 1) != 0;
  }

  public static String symbol(byte kind) {
    return SYMBOLS.get(kind);
  }
}
