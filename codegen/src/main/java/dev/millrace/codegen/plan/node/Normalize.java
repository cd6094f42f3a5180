package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import java.util.BitSet;
import java.util.List;

/**
 * Makes the changes of a table exact, where they may repeat or lack the old row. In batch mode it
 * gives only the rows that they leave.
 *
 * @param keys the table's primary key, which only batch mode can do without
 */
public record Normalize(PlanNode input, String table, List<Integer> keys, SqlSpan span)
    implements Extension {
  @Override
  public List<Field> fields() {
    return input.fields();
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(keys).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new Normalize(input, table, to.indexes(keys), span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.normalize(this);
  }
}
