package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/** UNION ALL of inputs whose columns have the same types, but for being nullable. */
public record Union(List<PlanNode> inputs, SqlSpan span) implements PlanNode {

  @Override
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(inputs.get(0).fields());
    for (PlanNode input : inputs.subList(1, inputs.size())) {
      List<SqlType> types = input.types();
      for (int i = 0; i < types.size(); i++) {
        if (types.get(i).nullable()) {
          fields.set(i, fields.get(i).nullable());
        }
      }
    }
    return List.copyOf(fields);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Union(inputs, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.union(this);
  }
}
