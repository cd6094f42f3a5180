package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.PlanNode;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a node's output.
 *
 * @param updateCause the node that first makes rows change, or null if they never do
 * @param uniqueKeys sets of columns that no two rows of the result share
 * @param eventTimes the columns that watermarks speak of
 * @param processingTimes the columns that are the time of arrival
 */
public record Traits(
    @Nullable PlanNode updateCause,
    Set<Set<Integer>> uniqueKeys,
    Set<Integer> eventTimes,
    Set<Integer> processingTimes) {

  public boolean updates() {
    return updateCause != null;
  }

  /** Whether these columns tell every row from the others. */
  public boolean isUnique(Collection<Integer> columns) {
    return uniqueKeys.stream().anyMatch(columns::containsAll);
  }

  public boolean isTimeAttribute(int column) {
    return eventTimes.contains(column) || processingTimes.contains(column);
  }
}
