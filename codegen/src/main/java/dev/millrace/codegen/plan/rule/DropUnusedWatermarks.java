package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.node.AssignWatermark;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.WindowAggregate;

/** Spares the sources their watermarks where no operator waits for one. */
final class DropUnusedWatermarks {
  private DropUnusedWatermarks() {}

  static PlanNode apply(PlanNode plan, PlanOptions options) {
    Rule drop = node -> node instanceof AssignWatermark assign ? assign.input() : node;
    return options.batch() || !waitsForTime(plan) ? drop.apply(plan) : plan;
  }

  private static boolean waitsForTime(PlanNode node) {
    return node instanceof WindowAggregate
        || node.inputs().stream().anyMatch(DropUnusedWatermarks::waitsForTime);
  }
}
