package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.Field;
import java.util.List;

/** Writes its input, which has the types of the table's physical columns but may be nullable. */
public record Write(PlanNode input, TableInfo table, SqlSpan span) implements PlanNode {

  @Override
  public List<Field> fields() {
    return List.of();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Write(inputs.get(0), table, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.write(this);
  }
}
