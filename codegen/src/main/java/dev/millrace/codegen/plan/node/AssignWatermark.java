package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.Field;
import java.util.BitSet;
import java.util.List;

/** Makes a column the event time. Its input is a scan, with or without computed columns. */
public record AssignWatermark(PlanNode input, int timeColumn, Expr watermark, SqlSpan span)
    implements Extension {

  @Override
  public List<Field> fields() {
    return input.fields();
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(List.of(timeColumn)).exprs(List.of(watermark)).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new AssignWatermark(input, to.index(timeColumn), to.expr(watermark), span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.assignWatermark(this);
  }
}
