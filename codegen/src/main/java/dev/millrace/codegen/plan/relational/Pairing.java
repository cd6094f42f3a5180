package dev.millrace.codegen.plan.relational;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Conditions;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.join.JoinType;
import dev.millrace.runtime.type.Field;
import java.util.List;
import java.util.Objects;

/** Joins a decorrelated subquery to the rows that give it its outer values. */
record Pairing(PlanNode left, List<Expr> captured, Correlated query, SqlSpan span) {
  /** The left rows for which the subquery has a row, or with ANTI none. */
  PlanNode filtering(JoinType type) {
    return Plans.join(left, query.plan(), type, bind(query.terms()), span);
  }

  /**
   * The left columns and the subquery's, for each pair that meets {@code on}, which reads those.
   */
  PlanNode matching(List<Expr> on) {
    if (!query.isOneRow()) {
      return giving(
          Plans.join(
              left,
              query.plan(),
              JoinType.INNER,
              Plans.concat(bind(query.terms()), inline(on)),
              span),
          bind(query.values()));
    }
    return giving(Plans.filter(padded(), afterPadding(on), span), bind(query.values()));
  }

  /** As {@link #matching}, but a left row without a pair is kept, with NULLs. */
  PlanNode keepingLeft(List<Expr> on) {
    List<Expr> values = bind(query.values());
    if (query.isOneRow()) {
      Expr matched = Exprs.and(afterPadding(on));
      return giving(
          padded(),
          values.stream()
              .map(value -> matched == null ? value : Conditions.onlyIf(matched, value))
              .toList());
    }
    PlanNode marked = Plans.append(query.plan(), List.of(Exprs.TRUE), span);
    PlanNode joined =
        Plans.join(
            left, marked, JoinType.LEFT, Plans.concat(bind(query.terms()), inline(on)), span);
    List<Field> fields = joined.fields();
    Expr matched = Exprs.ref(fields, fields.size() - 1);
    int width = left.fields().size();
    return giving(
        joined,
        values.stream()
            .map(
                value ->
                    value instanceof Expr.Ref ref && ref.index() >= width
                        ? Exprs.ref(fields, ref.index())
                        : Conditions.onlyIf(matched, value))
            .toList());
  }

  private PlanNode padded() {
    return filtering(JoinType.LEFT);
  }

  private List<Expr> afterPadding(List<Expr> on) {
    return Plans.concat(bind(Objects.requireNonNull(query.having())), inline(on));
  }

  private PlanNode giving(PlanNode joined, List<Expr> values) {
    return Plans.project(joined, Plans.concat(Exprs.refs(left.fields()), values), span);
  }

  private List<Expr> inline(List<Expr> on) {
    List<Expr> columns = Plans.concat(Exprs.refs(left.fields()), bind(query.values()));
    return on.stream()
        .map(term -> Exprs.substitute(term, ref -> columns.get(ref.index())))
        .toList();
  }

  private List<Expr> bind(List<Expr> exprs) {
    return Plans.shift(exprs, left.fields().size()).stream()
        .map(expr -> OuterValues.replace(expr, captured))
        .toList();
  }
}
