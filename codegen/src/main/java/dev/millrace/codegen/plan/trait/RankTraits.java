package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.TopN;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The traits of Top-N and sorting. */
final class RankTraits {
  private RankTraits() {}

  static Traits topN(TopN topN, TraitAnalysis analysis) {
    Set<Set<Integer>> keys = analysis.of(topN.input()).uniqueKeys();
    if (topN.withRank() || topN.first() == topN.last()) {
      // A row that moves to another place is an update of that place, so the input's keys are lost.
      Set<Integer> place = new HashSet<>(topN.keys());
      if (topN.first() != topN.last()) {
        place.add(topN.input().fields().size());
      }
      keys = Set.of(place);
    }
    boolean firstComeFirstServed = topN.order().isEmpty() && !topN.laterWinsTies();
    return new Traits(analysis.updateCause(topN, !firstComeFirstServed), keys, Map.of());
  }

  static Traits sort(Sort sort, TraitAnalysis analysis) {
    return analysis.of(sort.input());
  }
}
