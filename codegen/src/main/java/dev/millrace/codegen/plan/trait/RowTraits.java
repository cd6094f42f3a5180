package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Expand;
import dev.millrace.codegen.plan.node.Union;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The traits of the nodes that read, filter, project and multiply rows. */
final class RowTraits {
  private RowTraits() {}

  static Traits calc(Calc calc, Traits input) {
    List<Expr> projections = calc.projections();
    Traits traits =
        input
            .select(
                projections.stream()
                    .map(expr -> expr instanceof Expr.Ref ref ? ref.index() : -1)
                    .toList())
            .withKeys(
                input.select(projections.stream().map(RowTraits::keySource).toList()).uniqueKeys());
    for (int i = 0; i < projections.size(); i++) {
      if (Exprs.isCall(projections.get(i), "PROCTIME")) {
        traits =
            traits.withTime(i, new TimeRole(TimeRole.Kind.PROCESSING, projections.get(i).type()));
      }
    }
    return traits;
  }

  static Traits union(Union union, TraitAnalysis analysis) {
    List<Traits> inputs = union.inputs().stream().map(analysis::of).toList();
    Map<Integer, TimeRole> times = new HashMap<>(inputs.get(0).times());
    times
        .entrySet()
        .removeIf(
            time ->
                !inputs.stream()
                    .allMatch(input -> input.is(time.getKey(), time.getValue().kind())));
    times.replaceAll(
        (column, role) ->
            new TimeRole(
                role.kind(),
                role.clockType(),
                inputs.stream().allMatch(input -> input.isWindowTime(column))));
    return new Traits(analysis.updateCause(union, false), Set.of(), times);
  }

  static Traits expand(Expand expand, Traits input) {
    List<Integer> sources = new ArrayList<>();
    for (int i = 0; i < expand.fields().size(); i++) {
      int column = i;
      List<Expr> values =
          expand.projections().stream().map(row -> row.get(column)).distinct().toList();
      sources.add(values.size() == 1 && values.get(0) instanceof Expr.Ref ref ? ref.index() : -1);
    }
    return input.select(sources).withKeys(Set.of());
  }

  static Traits unnest(Traits input) {
    return input.withKeys(Set.of());
  }

  /** The input column whose distinct values stay distinct in an expression, or -1. */
  private static int keySource(Expr expr) {
    if (expr instanceof Expr.Call call && call.name().equals("CAST")) {
      SqlType from = call.argument(0).type();
      boolean lossless =
          (from.kind().isInteger() && call.type().kind().isInteger())
              || (from.kind().isString()
                  && call.type().kind() == TypeKind.VARCHAR
                  && call.type().precision() >= from.precision());
      return lossless ? keySource(call.argument(0)) : -1;
    }
    return expr instanceof Expr.Ref ref ? ref.index() : -1;
  }
}
