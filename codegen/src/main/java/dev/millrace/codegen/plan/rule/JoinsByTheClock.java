package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.node.AssignClock;
import dev.millrace.codegen.plan.node.Join;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.trait.JoinStrategy;
import dev.millrace.codegen.plan.trait.TimeRole;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import java.util.List;

/** Lets an interval join in processing time run as one in event time, by the clock's watermark. */
final class JoinsByTheClock implements Rule {
  private final TraitAnalysis traits;

  JoinsByTheClock(TraitAnalysis traits) {
    this.traits = traits;
  }

  @Override
  public PlanNode rewrite(PlanNode node) {
    if (node instanceof Join join
        && JoinStrategy.of(join, traits) instanceof JoinStrategy.Interval interval
        && traits.of(join.left()).is(interval.bounds().leftTime(), TimeRole.Kind.PROCESSING)) {
      return join.withInputs(
          List.of(
              new AssignClock(join.left(), interval.bounds().leftTime(), join.span()),
              new AssignClock(join.right(), interval.bounds().rightTime(), join.span())));
    }
    return node;
  }
}
