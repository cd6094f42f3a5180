package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Join;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.window.Closing;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** How a join runs, which follows from its condition and its inputs' traits. */
public sealed interface JoinStrategy {
  /** Its name for people, such as "interval join". */
  String name();

  /** What frees its state, or nothing if rows are kept for as long as the job runs. */
  Optional<String> stateBound();

  /** Keeps both inputs, and updates its result as they change. */
  record Regular() implements JoinStrategy {
    @Override
    public String name() {
      return "regular join";
    }

    @Override
    public Optional<String> stateBound() {
      return Optional.empty();
    }
  }

  /** Has all the rows of a key when their window closes, or in batch mode when the input ends. */
  record Closed(Closing closing) implements JoinStrategy {
    @Override
    public String name() {
      return closing.endColumns().isEmpty() ? "batch join" : "window join";
    }

    @Override
    public Optional<String> stateBound() {
      return Optional.of(
          closing.endColumns().isEmpty() ? "the end of the input" : "the close of each window");
    }
  }

  /** Pairs rows that are near in time. */
  record Interval(TimeBounds bounds) implements JoinStrategy {
    @Override
    public String name() {
      return "interval join";
    }

    @Override
    public Optional<String> stateBound() {
      return Optional.of("the watermark passing each row's interval");
    }
  }

  /** FOR SYSTEM_TIME AS OF. */
  record Temporal() implements JoinStrategy {
    @Override
    public String name() {
      return "temporal join";
    }

    @Override
    public Optional<String> stateBound() {
      return Optional.of("the watermark, but for the latest version of each key");
    }
  }

  static JoinStrategy of(Join join, TraitAnalysis analysis) {
    Traits left = analysis.of(join.left());
    Traits right = analysis.of(join.right());
    if (join.asOf().isPresent()) {
      return new Temporal();
    } else if (analysis.options().batch()) {
      return new Closed(Closing.AT_END);
    } else if (left.updates() || right.updates()) {
      return new Regular();
    }
    List<JoinComparison> comparisons = JoinComparison.in(join);
    Optional<JoinComparison> end = equated(comparisons, left, right, TimeRole.Kind.WINDOW_END);
    if (end.isPresent()
        && equated(comparisons, left, right, TimeRole.Kind.WINDOW_START).isPresent()) {
      List<Integer> ends = List.of(end.get().column(0), end.get().column(1));
      return new Closed(new Closing(clock(left, ends.get(0)), ends));
    }
    // As in Flink, EXISTS with bounds in time is a regular join, which misses no late row.
    return TimeBounds.in(comparisons, left, right)
        .filter(bounds -> join.type().givesRight())
        .<JoinStrategy>map(Interval::new)
        .orElseGet(Regular::new);
  }

  private static Optional<JoinComparison> equated(
      List<JoinComparison> comparisons, Traits left, Traits right, TimeRole.Kind role) {
    return comparisons.stream()
        .filter(each -> each.isEquality() && each.isBetweenColumns())
        .filter(each -> left.is(each.column(0), role) && right.is(each.column(1), role))
        .filter(each -> clock(left, each.column(0)).kind() == clock(right, each.column(1)).kind())
        .findFirst();
  }

  private static SqlType clock(Traits traits, int column) {
    return Objects.requireNonNull(traits.times().get(column)).clockType();
  }
}
