package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.plan.node.AssignClock;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.codegen.plan.trait.TimeRole;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import java.util.List;

/** Lets a window in processing time run as one in event time, with the clock for its watermark. */
final class WindowsByTheClock implements Rule {
  private final TraitAnalysis traits;

  WindowsByTheClock(TraitAnalysis traits) {
    this.traits = traits;
  }

  @Override
  public PlanNode rewrite(PlanNode node) {
    if (node instanceof WindowAssign window
        && !traits.options().batch()
        && traits.of(window.input()).is(window.timeColumn(), TimeRole.Kind.PROCESSING)) {
      if (traits.of(window.input()).updates()) {
        throw Diagnostic.error(ErrorCode.INVALID_WINDOW, window.span())
            .message("a window in processing time can't take back a row that is updated later")
            .fix("use event time, or a table that is only appended to")
            .exception();
      }
      return window.withInputs(
          List.of(new AssignClock(window.input(), window.timeColumn(), window.span())));
    }
    return node;
  }
}
