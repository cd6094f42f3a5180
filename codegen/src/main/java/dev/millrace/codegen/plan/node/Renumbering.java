package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.runtime.type.SortKey;
import java.util.List;

/** Where the columns of an input have moved to. */
public interface Renumbering {
  int index(int column);

  default List<Integer> indexes(List<Integer> columns) {
    return columns.stream().map(this::index).toList();
  }

  default Expr expr(Expr expr) {
    return Exprs.renumber(expr, this::index);
  }

  default List<Expr> exprs(List<Expr> exprs) {
    return exprs.stream().map(this::expr).toList();
  }

  default List<SortKey> order(List<SortKey> order) {
    return order.stream().map(key -> key.withColumn(index(key.column()))).toList();
  }

  default List<AggregateCall> calls(List<AggregateCall> calls) {
    return calls.stream().map(call -> call.mapExprs(this::expr)).toList();
  }
}
