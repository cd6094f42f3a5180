package dev.millrace.benchmarks.race;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The table that a changelog leaves, in a form that both engines can give. */
public final class Answer {
  private final Map<String, Integer> counts = new TreeMap<>();

  /** Takes one change, whose values are Longs, Strings, BigDecimals and so on. */
  public void apply(boolean retracts, List<? extends @Nullable Object> values) {
    counts.merge(values.toString(), retracts ? -1 : 1, Integer::sum);
  }

  /** Each distinct row and how often it occurs, sorted. */
  public List<String> lines() {
    return counts.entrySet().stream()
        .filter(row -> row.getValue() != 0)
        .map(row -> row.getKey() + " x " + row.getValue())
        .toList();
  }
}
