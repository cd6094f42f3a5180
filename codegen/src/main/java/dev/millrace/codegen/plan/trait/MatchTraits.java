package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Match;

/** The traits of MATCH_RECOGNIZE. */
final class MatchTraits {
  private MatchTraits() {}

  static Traits match(Match match, TraitAnalysis analysis) {
    return Traits.PLAIN.withUpdateCause(analysis.updateCause(match, false));
  }
}
