package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.BitSet;
import java.util.List;

/** Functions over one OVER window. Gives the input's columns, and then the calls. */
public record Over(
    PlanNode input,
    List<Integer> keys,
    List<SortKey> order,
    Frame frame,
    List<AggregateCall> calls,
    SqlSpan span)
    implements Extension {
  /**
   * The rows that a function sees. Bounds are distances from the current row, negative before it:
   * in rows, or in the units of the ORDER BY column's words. The least and greatest long stand for
   * UNBOUNDED.
   */
  public record Frame(boolean rows, long from, long to) {}

  @Override
  public List<Field> fields() {
    return followedBy(calls.stream().map(AggregateCall::result).toList());
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(keys).order(order).calls(calls).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new Over(input, to.indexes(keys), to.order(order), frame, to.calls(calls), span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.over(this);
  }
}
