package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.over.Frame;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Functions over one OVER window. Gives the input's columns, and then the calls. The distance of a
 * LAG or LEAD is always given, as a constant that is not negative.
 */
public record Over(
    PlanNode input,
    List<Integer> keys,
    List<SortKey> order,
    Frame frame,
    List<AggregateCall> calls,
    SqlSpan span)
    implements Extension {

  private static final Set<String> LOOKING_AHEAD =
      Set.of("LEAD", "NTILE", "PERCENT_RANK", "CUME_DIST");

  /** Whether a row's results depend on rows after its peers. */
  public boolean looksAhead() {
    return frame.to() > 0
        || calls.stream().anyMatch(call -> LOOKING_AHEAD.contains(call.function()));
  }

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
