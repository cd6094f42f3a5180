package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.runtime.type.SortKey;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/** Gathers the input columns that the parts of a node read. */
public final class ColumnsRead {
  private final BitSet set = new BitSet();

  public ColumnsRead columns(Collection<Integer> columns) {
    columns.forEach(set::set);
    return this;
  }

  public ColumnsRead order(List<SortKey> order) {
    return columns(order.stream().map(SortKey::column).toList());
  }

  public ColumnsRead exprs(Collection<Expr> exprs) {
    set.or(Exprs.columns(exprs));
    return this;
  }

  public ColumnsRead calls(List<AggregateCall> calls) {
    return exprs(calls.stream().flatMap(call -> call.exprs().stream()).toList());
  }

  public BitSet set() {
    return set;
  }
}
