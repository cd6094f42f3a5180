package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.window.WindowShape;
import java.util.ArrayList;
import java.util.List;

/** GROUP BY a window. Gives the keys, the calls, and then the window's start, end and time. */
public record WindowAggregate(
    PlanNode input,
    WindowShape shape,
    int timeColumn,
    List<Integer> keys,
    List<AggregateCall> calls,
    SqlSpan span)
    implements PlanNode {

  @Override
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(new Aggregate(input, keys, calls, span).fields());
    fields.addAll(WindowAssign.windowFields(input, timeColumn));
    return List.copyOf(fields);
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new WindowAggregate(inputs.get(0), shape, timeColumn, keys, calls, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.windowAggregate(this);
  }
}
