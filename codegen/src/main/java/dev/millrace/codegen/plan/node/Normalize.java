package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import java.util.BitSet;
import java.util.List;

/** Makes the changes of a keyed table exact, where they may repeat or lack the old row. */
public record Normalize(PlanNode input, List<Integer> keys, SqlSpan span) implements Extension {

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
    return new Normalize(input, to.indexes(keys), span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.normalize(this);
  }
}
