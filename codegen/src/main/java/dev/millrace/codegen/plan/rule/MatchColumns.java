package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.node.Match;
import dev.millrace.codegen.plan.node.PlanNode;
import java.util.BitSet;

/** Drops the input columns that a pattern does not read. */
final class MatchColumns {
  private MatchColumns() {}

  static PlanNode narrowInput(Match match) {
    BitSet read = match.storedColumns().columns(match.keys()).order(match.order()).set();
    Narrowed input = Narrowed.of(match.input(), read);
    return match.renumbered(input.node(), input);
  }
}
