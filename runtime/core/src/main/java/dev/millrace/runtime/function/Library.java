package dev.millrace.runtime.function;

import java.util.List;

/** Lists the classes that declare {@link SqlFunction}s. */
public final class Library {
  private Library() {}

  public static List<Class<?>> classes() {
    return List.of(
        NumberFunctions.class,
        DecimalFunctions.class,
        StringFunctions.class,
        PatternFunctions.class,
        TimeArithmetic.class,
        TimeFunctions.class,
        ClockFunctions.class,
        CollectionFunctions.class);
  }
}
