package dev.millrace.codegen.binding;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.runtime.type.SortKey;
import java.util.ArrayList;
import java.util.List;

/**
 * A query whose ORDER BY columns are all in its result, so that a view can sort by them. Those that
 * the query did not select come last.
 */
record OrderedResult(PlanNode plan, List<SortKey> order) {
  static OrderedResult of(PlanNode query) {
    if (query instanceof Sort sort) {
      return new OrderedResult(sort, sort.order());
    }
    if (!(query instanceof Calc calc)) {
      return new OrderedResult(query, List.of());
    }
    OrderedResult input = of(calc.input());
    List<Expr> projections = new ArrayList<>(calc.projections());
    List<String> names = new ArrayList<>(calc.names());
    List<SortKey> order = new ArrayList<>();
    for (SortKey term : input.order) {
      Expr column = new Expr.Ref(term.column(), input.plan.types().get(term.column()));
      if (!projections.contains(column)) {
        projections.add(column);
        names.add("order$" + order.size());
      }
      order.add(term.withColumn(projections.indexOf(column)));
    }
    return new OrderedResult(
        new Calc(input.plan, calc.condition(), projections, names, calc.span()), order);
  }
}
