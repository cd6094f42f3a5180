package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.List;
import java.util.stream.Stream;

/** Functions over one OVER window. Gives the input's columns, and then the calls. */
public record Over(
    PlanNode input,
    List<Integer> keys,
    List<SortKey> order,
    Frame frame,
    List<AggregateCall> calls,
    SqlSpan span)
    implements PlanNode {
  /**
   * The rows that a function sees. Bounds are distances from the current row, negative before it:
   * in rows, or in the units of the ORDER BY column's words. The least and greatest long stand for
   * UNBOUNDED.
   */
  public record Frame(boolean rows, long from, long to) {}

  @Override
  public List<Field> fields() {
    return Stream.concat(input.fields().stream(), calls.stream().map(AggregateCall::result))
        .toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Over(inputs.get(0), keys, order, frame, calls, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.over(this);
  }
}
