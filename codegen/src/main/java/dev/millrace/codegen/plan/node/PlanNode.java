package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** One relational operator of a query. Nodes are immutable, and refer to columns by index. */
public sealed interface PlanNode
    permits Scan,
        Values,
        Calc,
        Union,
        Expand,
        Extension,
        Aggregate,
        WindowAggregate,
        Join,
        Match,
        Write {
  /** The columns of its output. Names are for people, and need not be unique. */
  List<Field> fields();

  List<PlanNode> inputs();

  /** The same operator on other inputs with the same columns. */
  PlanNode withInputs(List<PlanNode> inputs);

  /** The SQL that it came from. */
  SqlSpan span();

  <R> R accept(PlanVisitor<R> visitor);

  default List<SqlType> types() {
    return Field.types(fields());
  }
}
