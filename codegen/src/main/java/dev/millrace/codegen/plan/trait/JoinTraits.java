package dev.millrace.codegen.plan.trait;

import com.google.common.collect.Sets;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.Join;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.join.JoinType;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The traits of joins. */
final class JoinTraits {
  private JoinTraits() {}

  static Traits join(Join join, TraitAnalysis analysis) {
    Traits left = analysis.of(join.left());
    Traits right = analysis.of(join.right());
    JoinStrategy strategy = JoinStrategy.of(join, analysis);
    if (strategy instanceof JoinStrategy.Temporal) {
      return left;
    }
    Set<Set<Integer>> keys = uniqueKeys(join, left, right);
    if (strategy instanceof JoinStrategy.Regular) {
      boolean pads = join.type().keepsLeft() || join.type().keepsRight();
      return new Traits(analysis.updateCause(join, pads), keys, Map.of());
    }
    Map<Integer, TimeRole> times = new HashMap<>();
    // A column that may be padded with NULL tells no time.
    if (!join.type().keepsRight()) {
      times.putAll(times(join, 0, strategy, analysis));
    }
    if (join.type().givesRight() && !join.type().keepsLeft()) {
      int width = join.left().fields().size();
      times(join, 1, strategy, analysis).forEach((at, role) -> times.put(width + at, role));
    }
    return new Traits(null, keys, times);
  }

  /** The roles of an input that still hold after its rows have waited in the join. */
  private static Map<Integer, TimeRole> times(
      Join join, int index, JoinStrategy strategy, TraitAnalysis analysis) {
    PlanNode input = join.inputs().get(index);
    Traits traits = analysis.of(input);
    Map<Integer, TimeRole> kept = new HashMap<>(traits.times());
    if (strategy instanceof JoinStrategy.Interval interval) {
      int bounded = index == 0 ? interval.bounds().leftTime() : interval.bounds().rightTime();
      kept.keySet().removeIf(column -> column != bounded);
    } else if (!analysis.options().batch()) {
      kept.keySet()
          .removeIf(column -> traits.isTimeAttribute(column) && !traits.isWindowTime(column));
    }
    return kept;
  }

  private static Set<Set<Integer>> uniqueKeys(Join join, Traits left, Traits right) {
    JoinType type = join.type();
    if (!type.givesRight()) {
      return left.uniqueKeys();
    }
    int width = join.left().fields().size();
    List<JoinComparison> equalities =
        JoinComparison.in(join).stream().filter(JoinComparison::isEquality).toList();
    Set<Set<Integer>> rightKeys =
        right.uniqueKeys().stream()
            .map(key -> key.stream().map(column -> width + column).collect(Collectors.toSet()))
            .collect(Collectors.toSet());
    Set<Set<Integer>> keys = new HashSet<>();
    if (!type.keepsRight() && right.isUnique(equated(equalities, JoinComparison::right))) {
      keys.addAll(left.uniqueKeys());
    }
    if (!type.keepsLeft() && left.isUnique(equated(equalities, JoinComparison::left))) {
      keys.addAll(rightKeys);
    }
    if (keys.isEmpty()) {
      List<SqlType> types =
          Stream.concat(join.left().types().stream(), join.right().types().stream()).toList();
      for (Set<Integer> leftKey : left.uniqueKeys()) {
        rightKeys.forEach(rightKey -> keys.add(Set.copyOf(Sets.union(leftKey, rightKey))));
      }
      // In a FULL join, a padded row of each side could have nothing but NULLs in the key.
      keys.removeIf(
          key -> type == JoinType.FULL && key.stream().allMatch(at -> types.get(at).nullable()));
    }
    return withEqualColumns(keys, type, equalities, width);
  }

  /** A key is still one with a column replaced by an equal column that is never padded. */
  private static Set<Set<Integer>> withEqualColumns(
      Set<Set<Integer>> keys, JoinType type, List<JoinComparison> equalities, int width) {
    Map<Integer, Integer> toLeft = new HashMap<>();
    Map<Integer, Integer> toRight = new HashMap<>();
    for (JoinComparison equality : equalities) {
      if (equality.isBetweenColumns() && !type.keepsRight()) {
        toLeft.put(width + equality.column(1), equality.column(0));
      }
      if (equality.isBetweenColumns() && !type.keepsLeft()) {
        toRight.put(equality.column(0), width + equality.column(1));
      }
    }
    Set<Set<Integer>> all = new HashSet<>(keys);
    for (Set<Integer> key : keys) {
      for (Map<Integer, Integer> equal : List.of(toLeft, toRight)) {
        all.add(key.stream().map(at -> equal.getOrDefault(at, at)).collect(Collectors.toSet()));
      }
    }
    return all;
  }

  /** The columns of one side that a row of the other side fixes. */
  private static List<Integer> equated(
      List<JoinComparison> equalities, Function<JoinComparison, Expr> side) {
    List<Integer> columns = new ArrayList<>();
    for (JoinComparison equality : equalities) {
      if (side.apply(equality) instanceof Expr.Ref ref && equality.fits(ref)) {
        columns.add(ref.index());
      }
    }
    return columns;
  }
}
