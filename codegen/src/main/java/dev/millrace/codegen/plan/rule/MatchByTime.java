package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.plan.node.AssignClock;
import dev.millrace.codegen.plan.node.Match;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.trait.TimeRole;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import dev.millrace.codegen.plan.trait.Traits;
import dev.millrace.runtime.type.SortKey;
import java.util.List;

/** Checks that a pattern's rows can be put in order, and gives processing time its watermark. */
final class MatchByTime implements Rule {
  private final TraitAnalysis traits;

  MatchByTime(TraitAnalysis traits) {
    this.traits = traits;
  }

  @Override
  public PlanNode rewrite(PlanNode node) {
    if (!(node instanceof Match match) || traits.options().batch()) {
      return node;
    }
    Traits input = traits.of(match.input());
    if (input.updates()) {
      throw Diagnostic.unsupported(match.span(), "MATCH_RECOGNIZE on rows that update")
          .fix("match on a table that is only appended to, or use batch mode")
          .exception();
    }
    SortKey first = match.order().isEmpty() ? null : match.order().get(0);
    if (first == null || first.descending() || !input.isTimeAttribute(first.column())) {
      throw Diagnostic.error(ErrorCode.NOT_A_TIME_ATTRIBUTE, match.span())
          .message("on a stream, MATCH_RECOGNIZE must first ORDER BY a time attribute, ascending")
          .fix("order by a column that has a WATERMARK, or by one that is PROCTIME()")
          .exception();
    }
    return input.is(first.column(), TimeRole.Kind.PROCESSING)
        ? match.withInputs(List.of(new AssignClock(match.input(), first.column(), match.span())))
        : match;
  }
}
