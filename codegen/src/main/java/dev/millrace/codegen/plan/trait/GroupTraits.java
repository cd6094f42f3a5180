package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.WindowAggregate;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.runtime.type.SqlType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The traits of aggregates and windows. */
final class GroupTraits {
  private GroupTraits() {}

  static Traits aggregate(Aggregate aggregate, TraitAnalysis analysis) {
    Traits input = analysis.of(aggregate.input());
    Set<Set<Integer>> keys = Set.of(firstColumns(aggregate.keys().size()));
    if (input.closing(aggregate.keys()).isEmpty()) {
      return new Traits(
          analysis.updateCause(aggregate, !aggregate.calls().isEmpty()), keys, Map.of());
    }
    Map<Integer, TimeRole> times = new HashMap<>(input.select(aggregate.keys()).times());
    times.values().removeIf(role -> !isBound(role) && !role.isWindowTime());
    return new Traits(null, keys, times);
  }

  static Traits windowAssign(WindowAssign assign, TraitAnalysis analysis) {
    Traits input = analysis.of(assign.input());
    Traits rows =
        switch (assign.shape().kind()) {
          case TUMBLE -> withoutWindow(input);
          case HOP, CUMULATE -> withoutWindow(input).withKeys(Set.of());
          // Rows wait for their session to close, and are final from then on.
          case SESSION -> Traits.PLAIN.withKeys(input.updates() ? Set.of() : input.uniqueKeys());
        };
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
        .withTime(time, new TimeRole(TimeRole.Kind.EVENT, clock, true));
  }

  /** A row is in one window at a time: a new one takes the roles of the former. */
  private static Traits withoutWindow(Traits traits) {
    Map<Integer, TimeRole> times = new HashMap<>(traits.times());
    times.values().removeIf(GroupTraits::isBound);
    times.replaceAll((column, role) -> new TimeRole(role.kind(), role.clockType()));
    return new Traits(traits.updateCause(), traits.uniqueKeys(), times);
  }

  private static boolean isBound(TimeRole role) {
    return role.kind() == TimeRole.Kind.WINDOW_START || role.kind() == TimeRole.Kind.WINDOW_END;
  }

  private static Set<Integer> firstColumns(int count) {
    return IntStream.range(0, count).boxed().collect(Collectors.toCollection(HashSet::new));
  }
}
