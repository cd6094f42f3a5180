package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.List;

/**
 * ORDER BY, OFFSET and LIMIT, each of which may be missing.
 *
 * @param limit {@link #ALL} without a LIMIT
 */
public record Sort(PlanNode input, List<SortKey> order, long offset, long limit, SqlSpan span)
    implements PlanNode {
  public static final long ALL = Long.MAX_VALUE;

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
    return new Sort(inputs.get(0), order, offset, limit, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.sort(this);
  }
}
