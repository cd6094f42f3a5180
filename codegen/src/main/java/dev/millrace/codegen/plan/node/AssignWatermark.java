package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.Field;
import java.util.List;

/** Makes a column the event time. Its input is a scan, with or without computed columns. */
public record AssignWatermark(PlanNode input, int timeColumn, Expr watermark, SqlSpan span)
    implements PlanNode {

  @Override
  public List<Field> fields() {
    return input.fields();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new AssignWatermark(inputs.get(0), timeColumn, watermark, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.assignWatermark(this);
  }
}
