package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.function.FunctionCatalog;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Expand;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.window.WindowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Makes the copies of a row for grouping sets before its windows are assigned, not after, so that
 * the aggregate above lies directly on the window and can slice it.
 */
final class ExpandBeforeWindow {
  private ExpandBeforeWindow() {}

  static PlanNode apply(Expand expand) {
    Calc calc =
        expand.input() instanceof Calc written
            ? written
            : Calc.filter(expand.input(), null, expand.span());
    return calc.input() instanceof WindowAssign window
            && window.shape().kind() != WindowShape.Kind.SESSION
        ? move(expand, calc, window)
        : expand;
  }

  private static PlanNode move(Expand expand, Calc calc, WindowAssign window) {
    int firstBound = window.input().fields().size();
    Projector before = new Projector();
    List<List<Expr>> copies = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    Expr time = Exprs.ref(window.fields(), window.timeColumn());
    fields.add(window.fields().get(window.timeColumn()));
    int timeColumn = before.add(time, fields.get(0).name());
    expand
        .projections()
        .forEach(
            copy -> copies.add(new ArrayList<>(List.of(new Expr.Ref(timeColumn, time.type())))));

    // For each column, its place among the new fields, or the complement of the bound that it is.
    List<Integer> places = new ArrayList<>();
    for (int i = 0; i < expand.fields().size(); i++) {
      int column = i;
      List<Expr> values = expand.projections().stream().map(copy -> copy.get(column)).toList();
      if (Set.copyOf(values).size() == 1
          && values.get(0) instanceof Expr.Ref ref
          && calc.projections().get(ref.index()) instanceof Expr.Ref source
          && source.index() >= firstBound) {
        places.add(~(source.index() - firstBound));
        continue;
      }
      places.add(fields.size());
      fields.add(expand.fields().get(column));
      for (int copy = 0; copy < copies.size(); copy++) {
        copies
            .get(copy)
            .add(
                Exprs.renumber(
                    values.get(copy),
                    read -> before.add(calc.projections().get(read), calc.names().get(read))));
      }
    }
    Calc rows = before.over(window, calc.condition(), calc.span());
    if (Exprs.columns(rows.exprs()).length() > firstBound
        || !rows.exprs().stream().allMatch(FunctionCatalog::isDeterministic)) {
      return expand;
    }
    Expand moved = new Expand(rows.withInputs(window.inputs()), fields, copies, expand.span());
    return Calc.select(
        new WindowAssign(moved, window.shape(), 0, List.of(), window.span()),
        places.stream().map(place -> place < 0 ? fields.size() + ~place : place).toList(),
        Field.names(expand.fields()));
  }
}
