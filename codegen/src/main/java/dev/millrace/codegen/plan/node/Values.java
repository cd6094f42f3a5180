package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.Field;
import java.util.List;

/** Rows of expressions that read no column, each of its field's type. */
public record Values(List<Field> fields, List<List<Expr>> rows, SqlSpan span) implements PlanNode {

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return this;
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.values(this);
  }
}
