package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.node.PlanNode;
import java.util.List;

/** A rewrite of one node, whose inputs have been rewritten already. */
interface Rule {
  /** A node with the same columns and rows, or the node itself. */
  PlanNode rewrite(PlanNode node);

  /** Rewrites a whole plan, from its leaves up. */
  default PlanNode apply(PlanNode plan) {
    List<PlanNode> inputs = plan.inputs().stream().map(this::apply).toList();
    return rewrite(inputs.isEmpty() ? plan : plan.withInputs(inputs));
  }
}
