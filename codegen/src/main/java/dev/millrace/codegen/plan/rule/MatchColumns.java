package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.node.Match;
import dev.millrace.codegen.plan.node.PlanNode;
import java.util.List;

/** Drops the input columns that a pattern does not read. */
final class MatchColumns {
  private MatchColumns() {}

  static PlanNode narrowInput(Match match) {
    return match.withInputs(List.of(DropUnusedColumns.apply(match.input())));
  }
}
