package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.BitSet;
import java.util.List;

/**
 * ORDER BY, OFFSET and LIMIT, each of which may be missing.
 *
 * @param limit {@link #ALL} without a LIMIT
 */
public record Sort(PlanNode input, List<SortKey> order, long offset, long limit, SqlSpan span)
    implements Extension {
  public static final long ALL = Long.MAX_VALUE;

  @Override
  public List<Field> fields() {
    return input.fields();
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().order(order).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new Sort(input, to.order(order), offset, limit, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.sort(this);
  }
}
