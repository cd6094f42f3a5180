package dev.millrace.codegen.golden;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a pattern's matches by trying every way to share rows among its variables. */
final class BacktrackingMatcher {
  record Row(int id, int kind, int value, int second) {}

  /** A condition, given the rows of each variable so far. The tested row is the very last. */
  record Rule(String sql, Predicate<List<List<Row>>> test) {}

  record Step(int min, int max, boolean reluctant, Rule rule) {
    boolean greedy() {
      return !reluctant && min != max && max > 1;
    }
  }

  private final List<Step> steps;
  private final int within;
  private final List<Row> rows;
  private final List<List<List<Row>>> found = new ArrayList<>();

  BacktrackingMatcher(List<Step> steps, int within, List<Row> rows) {
    this.steps = steps;
    this.within = within;
    this.rows = rows;
  }

  /** Each variable's rows in the match that begins at a row, or nothing. */
  Optional<List<List<Row>>> matchAt(int start) {
    found.clear();
    explore(List.of(), start, rows.get(start).second);
    boolean endsGreedily = steps.get(steps.size() - 1).greedy();
    Comparator<List<List<Row>>> preference =
        Comparator.comparingInt(match -> match.stream().mapToInt(List::size).sum());
    for (int i = 0; i < steps.size(); i++) {
      int step = i;
      int sign = steps.get(i).reluctant && endsGreedily ? 1 : -1;
      preference = preference.thenComparingInt(match -> sign * match.get(step).size());
    }
    return found.stream().min(preference);
  }

  private void explore(List<List<Row>> earlier, int from, int began) {
    if (earlier.size() == steps.size()) {
      found.add(earlier);
      return;
    }
    Step step = steps.get(earlier.size());
    boolean holds = true;
    for (int to = from; holds && to - from <= step.max; to++) {
      holds =
          to < rows.size()
              && rows.get(to).second - began < within
              && step.rule.test.test(with(earlier, rows.subList(from, to + 1)));
      if (to - from >= step.min && !(holds && step.greedy())) {
        explore(with(earlier, rows.subList(from, to)), to, began);
      }
    }
  }

  private static List<List<Row>> with(List<List<Row>> earlier, List<Row> more) {
    return Stream.concat(earlier.stream(), Stream.of(more)).toList();
  }
}
