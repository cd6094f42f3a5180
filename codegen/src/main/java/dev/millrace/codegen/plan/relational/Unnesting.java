package dev.millrace.codegen.plan.relational;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Unnest;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans UNNEST. */
public final class Unnesting {
  private Unnesting() {}

  /** The elements of a collection that reads no column but those of an enclosing query. */
  public static PlanNode table(Expr collection, boolean withOrdinality, SqlSpan span) {
    List<Field> added = new ArrayList<>(elementFields(collection.type()));
    if (withOrdinality) {
      added.add(new Field("ORDINALITY", SqlType.INT.notNull()));
    }
    PlanNode row = Plans.project(Plans.oneRow(span), List.of(collection), span);
    PlanNode elements = new Unnest(row, 0, List.copyOf(added), withOrdinality, false, span);
    return Calc.select(elements, Plans.range(1, 1 + added.size()), Field.names(added));
  }

  /**
   * The lateral join of {@code left} and a {@link #table}, without state; null for another plan.
   */
  static @Nullable PlanNode joined(
      PlanNode left, PlanNode right, List<Expr> captured, boolean outer) {
    if (!(right instanceof Calc top
        && top.input() instanceof Unnest unnest
        && unnest.input() instanceof Calc row
        && row.input().equals(Plans.oneRow(unnest.span())))) {
      return null;
    }
    int width = left.fields().size();
    Expr collection = OuterValues.replace(row.projections().get(0), captured);
    List<Field> added =
        unnest.added().stream().map(field -> outer ? field.nullable() : field).toList();
    PlanNode joined =
        new Unnest(
            Plans.append(left, List.of(collection), unnest.span()),
            width,
            added,
            unnest.withOrdinality(),
            outer,
            unnest.span());
    List<Expr> values = new ArrayList<>(Exprs.refs(joined.fields()));
    values.remove(width);
    return Plans.project(joined, values, unnest.span());
  }

  private static List<Field> elementFields(SqlType collection) {
    SqlType element = collection.child(0);
    if (collection.kind() == TypeKind.MAP) {
      return List.of(new Field("KEY", element), new Field("VALUE", collection.child(1)));
    } else if (element.kind() == TypeKind.ROW) {
      return element.fields().stream()
          .map(field -> element.nullable() ? field.nullable() : field)
          .toList();
    }
    return List.of(new Field("EXPR$0", element));
  }
}
