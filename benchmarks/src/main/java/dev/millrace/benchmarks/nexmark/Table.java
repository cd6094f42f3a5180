package dev.millrace.benchmarks.nexmark;

import java.util.Locale;

/** Nexmark's tables. */
public enum Table {
  PERSON,
  AUCTION,
  BID;

  public static Table named(String sqlName) {
    return valueOf(sqlName.toUpperCase(Locale.ROOT));
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
