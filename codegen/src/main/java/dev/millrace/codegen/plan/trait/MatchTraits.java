package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Match;
import dev.millrace.runtime.pattern.Operand;

/** The traits of MATCH_RECOGNIZE. */
final class MatchTraits {
  private MatchTraits() {}

  static Traits match(Match match, TraitAnalysis analysis) {
    Traits traits = Traits.PLAIN.withUpdateCause(analysis.updateCause(match, false));
    for (int i = 0; i < match.results().size(); i++) {
      Operand result = match.results().get(i);
      if (result.kind() == Operand.Kind.TIME
          && analysis.of(match.input()).is(match.order().get(0).column(), TimeRole.Kind.EVENT)) {
        TimeRole role = new TimeRole(TimeRole.Kind.EVENT, result.type());
        traits = traits.withTime(match.keys().size() + i, role);
      }
    }
    return traits;
  }
}
