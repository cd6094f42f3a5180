package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.Field;
import java.util.List;

/** Gives a row for each list of projections, for each input row, as grouping sets need. */
public record Expand(PlanNode input, List<Field> fields, List<List<Expr>> projections, SqlSpan span)
    implements PlanNode {

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Expand(inputs.get(0), fields, projections, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.expand(this);
  }
}
