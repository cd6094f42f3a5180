package dev.millrace.codegen.plan.trait;

import com.google.common.collect.Sets;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.TopN;
import dev.millrace.runtime.rank.RankFunction;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.window.Closing;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The traits of Top-N and sorting. */
public final class RankTraits {
  static final int NO_COLUMN = -1;

  private RankTraits() {}

  /** When all the rows of a key have come, if that is ever known. */
  public static Optional<Closing> closing(
      PlanNode input, List<Integer> keys, TraitAnalysis analysis) {
    if (analysis.options().batch()) {
      return Optional.of(Closing.AT_END);
    }
    Traits traits = analysis.of(input);
    return traits.updates() ? Optional.empty() : traits.closing(keys);
  }

  /** Whether the passing of time puts rows in this order for good. */
  public static boolean followsTime(List<SortKey> order, Traits rows) {
    return !rows.updates()
        && !order.isEmpty()
        && !order.get(0).descending()
        && rows.isTimeAttribute(order.get(0).column());
  }

  static Traits topN(TopN top, TraitAnalysis analysis) {
    Traits input = analysis.of(top.input());
    if (closing(top.input(), top.keys(), analysis).isPresent()) {
      return heldBack(top.input(), NO_COLUMN, analysis).withKeys(keys(top, input, true));
    } else if (top.awaitsWatermark()) {
      return heldBack(top.input(), top.order().get(0).column(), analysis)
          .withKeys(keys(top, input, true));
    } else if (top.isFirstComeFirstServed() && !input.updates()) {
      return input.withKeys(keys(top, input, true));
    }
    Traits times =
        deduplicates(top, input) ? input.keepingTimes(TimeRole.Kind.EVENT) : Traits.PLAIN;
    return times.withUpdateCause(analysis.updateCause(top, true)).withKeys(keys(top, input, false));
  }

  static Traits sort(Sort sort, TraitAnalysis analysis) {
    return sort.order().isEmpty()
        ? analysis.of(sort.input())
        : heldBack(sort.input(), sort.order().get(0).column(), analysis);
  }

  /**
   * The traits of rows that wait for the time in a column, or for their window to close. The
   * watermark then says nothing of any other event time but the window's. In batch mode no row is
   * ever behind it.
   */
  static Traits heldBack(PlanNode input, int timeColumn, TraitAnalysis analysis) {
    Traits traits = analysis.of(input);
    if (analysis.options().batch()) {
      return traits;
    }
    Map<Integer, TimeRole> times = new HashMap<>(traits.times());
    times
        .keySet()
        .removeIf(
            column ->
                column != timeColumn
                    && traits.is(column, TimeRole.Kind.EVENT)
                    && !traits.isWindowTime(column));
    return new Traits(traits.updateCause(), traits.uniqueKeys(), times);
  }

  private static boolean deduplicates(TopN top, Traits input) {
    return top.function() == RankFunction.ROW_NUMBER
        && top.last() == 1
        && top.order().size() <= 1
        && top.order().stream().allMatch(term -> input.isTimeAttribute(term.column()));
  }

  private static Set<Set<Integer>> keys(TopN top, Traits input, boolean isFinal) {
    if (top.function() != RankFunction.ROW_NUMBER
        || !(top.withRank() || top.first() == top.last())) {
      return input.uniqueKeys();
    }
    Set<Integer> place = new HashSet<>(top.keys());
    if (top.first() != top.last()) {
      place.add(top.input().fields().size());
    }
    // A row that moves to another place is an update of that place, so the input's keys are lost.
    return isFinal ? Set.copyOf(Sets.union(input.uniqueKeys(), Set.of(place))) : Set.of(place);
  }
}
