package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.Field;
import java.util.List;

/**
 * Reads a table.
 *
 * @param columns indexes into {@link TableInfo#columns}
 */
public record Scan(TableInfo table, List<Integer> columns, SqlSpan span) implements PlanNode {

  @Override
  public List<Field> fields() {
    return columns.stream().map(table.columns()::get).toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return this;
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.scan(this);
  }
}
