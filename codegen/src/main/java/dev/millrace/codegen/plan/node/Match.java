package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.List;

/** MATCH_RECOGNIZE. Gives the keys, and then the measures. */
public record Match(
    PlanNode input, List<Integer> keys, List<SortKey> order, List<Field> fields, SqlSpan span)
    implements PlanNode {

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Match(inputs.get(0), keys, order, fields, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.match(this);
  }
}
