package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.plan.node.PlanNode;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;

/** Shows Calcite a part of the query that is planned already. */
final class PlannedRel extends AbstractRelNode {
  private final PlanNode plan;

  PlannedRel(RelOptCluster cluster, PlanNode plan) {
    super(cluster, cluster.traitSet());
    this.plan = plan;
    this.rowType = ((CalciteTypes) cluster.getTypeFactory()).relation(plan.fields());
  }

  PlanNode plan() {
    return plan;
  }
}
