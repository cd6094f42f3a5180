package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import java.util.BitSet;
import java.util.List;

/**
 * Gives a row for each element of a collection: the input's columns, and then {@code added}. An
 * integer stands for as many elements without a value.
 *
 * @param outer whether a row without elements is kept, with NULLs
 */
public record Unnest(
    PlanNode input,
    int column,
    List<Field> added,
    boolean withOrdinality,
    boolean outer,
    SqlSpan span)
    implements Extension {

  @Override
  public List<Field> fields() {
    return followedBy(added);
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(List.of(column)).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new Unnest(input, to.index(column), added, withOrdinality, outer, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.unnest(this);
  }
}
