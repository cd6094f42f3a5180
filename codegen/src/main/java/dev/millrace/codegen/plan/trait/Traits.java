package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.window.Closing;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a node's output.
 *
 * @param updateCause the node that first makes rows change, or null if they never do
 * @param uniqueKeys sets of columns that no two rows of the result share
 * @param times the roles of the columns that have one
 */
public record Traits(
    @Nullable PlanNode updateCause, Set<Set<Integer>> uniqueKeys, Map<Integer, TimeRole> times) {
  /** Of rows that never change, and have no key and no time. */
  public static final Traits PLAIN = new Traits(null, Set.of(), Map.of());

  public boolean updates() {
    return updateCause != null;
  }

  /** Whether these columns tell every row from the others. */
  public boolean isUnique(Collection<Integer> columns) {
    return uniqueKeys.stream().anyMatch(columns::containsAll);
  }

  /** Whether these columns are a part of every key, so that no update of a row changes them. */
  public boolean keepsInUpdates(Collection<Integer> columns) {
    return !uniqueKeys.isEmpty() && uniqueKeys.stream().allMatch(key -> key.containsAll(columns));
  }

  public boolean is(int column, TimeRole.Kind kind) {
    TimeRole role = times.get(column);
    return role != null && role.kind() == kind;
  }

  public boolean isTimeAttribute(int column) {
    return is(column, TimeRole.Kind.EVENT) || is(column, TimeRole.Kind.PROCESSING);
  }

  /**
   * How a key closes if it holds a window's start and end, so that its result can be given once.
   */
  public Optional<Closing> closing(List<Integer> keys) {
    if (keys.stream().noneMatch(key -> is(key, TimeRole.Kind.WINDOW_START))) {
      return Optional.empty();
    }
    return keys.stream()
        .filter(key -> is(key, TimeRole.Kind.WINDOW_END))
        .findFirst()
        .map(end -> new Closing(Objects.requireNonNull(times.get(end)).clockType(), List.of(end)));
  }

  boolean isWindowTime(int column) {
    TimeRole role = times.get(column);
    return role != null && role.isWindowTime();
  }

  public Traits withUpdateCause(@Nullable PlanNode cause) {
    return new Traits(cause, uniqueKeys, times);
  }

  public Traits withKeys(Set<Set<Integer>> keys) {
    return new Traits(updateCause, keys, times);
  }

  public Traits withTime(int column, TimeRole role) {
    Map<Integer, TimeRole> more = new HashMap<>(times);
    more.put(column, role);
    return new Traits(updateCause, uniqueKeys, more);
  }

  /** Keeps only the roles of these kinds. */
  public Traits keepingTimes(TimeRole.Kind... kinds) {
    Map<Integer, TimeRole> kept = new HashMap<>(times);
    kept.values().removeIf(role -> !List.of(kinds).contains(role.kind()));
    return new Traits(updateCause, uniqueKeys, kept);
  }

  /** The traits of rows whose column {@code i} is column {@code sources.get(i)}, or -1 if new. */
  public Traits select(List<Integer> sources) {
    Map<Integer, TimeRole> moved = new HashMap<>();
    for (int i = 0; i < sources.size(); i++) {
      TimeRole role = times.get(sources.get(i));
      if (role != null) {
        moved.put(i, role);
      }
    }
    Set<Set<Integer>> keys =
        uniqueKeys.stream()
            .filter(sources::containsAll)
            .map(key -> key.stream().map(sources::indexOf).collect(Collectors.toSet()))
            .collect(Collectors.toSet());
    return new Traits(updateCause, keys, moved);
  }
}
