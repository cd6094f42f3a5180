package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import java.util.BitSet;
import java.util.List;

/**
 * Sets a column to the time of each row's arrival, and makes that the event time, with the clock
 * for its watermark. So operators need no second version for processing time.
 */
public record AssignClock(PlanNode input, int timeColumn, SqlSpan span) implements Extension {

  @Override
  public List<Field> fields() {
    return input.fields();
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(List.of(timeColumn)).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new AssignClock(input, to.index(timeColumn), span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.assignClock(this);
  }
}
