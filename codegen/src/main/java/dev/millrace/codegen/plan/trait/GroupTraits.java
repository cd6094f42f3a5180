package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.WindowAggregate;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.window.WindowShape;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The traits of aggregates and windows. */
final class GroupTraits {
  private GroupTraits() {}

  static Traits aggregate(Aggregate aggregate, TraitAnalysis analysis) {
    PlanNode cause = analysis.updateCause(aggregate, !aggregate.calls().isEmpty());
    return new Traits(cause, Set.of(firstColumns(aggregate.keys().size())), Map.of());
  }

  static Traits windowAssign(WindowAssign assign, TraitAnalysis analysis) {
    Traits input = analysis.of(assign.input());
    Traits rows =
        assign.shape().kind() == WindowShape.Kind.TUMBLE ? input : input.withKeys(Set.of());
    return withWindow(rows, assign);
  }

  static Traits windowAggregate(WindowAggregate aggregate, TraitAnalysis analysis) {
    Set<Integer> key = firstColumns(aggregate.keys().size());
    key.add(aggregate.fields().size() - 2);
    return withWindow(Traits.PLAIN.withKeys(Set.of(key)), aggregate);
  }

  /** Gives their roles to a node's last three columns. */
  private static Traits withWindow(Traits traits, PlanNode node) {
    int time = node.fields().size() - 1;
    SqlType clock = node.types().get(time);
    return traits
        .withTime(time - 2, new TimeRole(TimeRole.Kind.WINDOW_START, clock))
        .withTime(time - 1, new TimeRole(TimeRole.Kind.WINDOW_END, clock))
        .withTime(time, new TimeRole(TimeRole.Kind.EVENT, clock));
  }

  private static Set<Integer> firstColumns(int count) {
    return IntStream.range(0, count).boxed().collect(Collectors.toCollection(HashSet::new));
  }
}
