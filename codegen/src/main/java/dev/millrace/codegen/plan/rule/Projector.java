package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.function.FunctionCatalog;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the distinct expressions that an operator needs as the columns of a projection. */
final class Projector {
  private final List<Expr> projections = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final Map<Expr, Integer> columns = new HashMap<>();

  /** The column that holds the expression. */
  int add(Expr expr, String name) {
    Integer known = columns.get(expr);
    if (known != null && FunctionCatalog.isDeterministic(expr)) {
      return known;
    }
    columns.put(expr, projections.size());
    projections.add(expr);
    names.add(name);
    return projections.size() - 1;
  }

  int add(List<Field> input, int column) {
    return add(Exprs.ref(input, column), input.get(column).name());
  }

  Calc over(PlanNode input, @Nullable Expr condition, SqlSpan span) {
    return new Calc(input, condition, projections, names, span);
  }
}
