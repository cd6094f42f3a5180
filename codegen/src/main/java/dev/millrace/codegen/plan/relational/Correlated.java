package dev.millrace.codegen.plan.relational;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.PlanNode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A subquery whose use of {@link OuterValues} has been lifted out of its plan. For one outer row it
 * gives the {@code values} of each row of {@code plan} that meets {@code terms}.
 *
 * @param having null unless the subquery is an aggregate without GROUP BY. Then at most one row
 *     meets the terms, a row of NULLs stands in if none does, and that row must meet these too.
 */
record Correlated(PlanNode plan, List<Expr> terms, List<Expr> values, @Nullable List<Expr> having) {
  static Correlated of(PlanNode plan) {
    return new Correlated(plan, List.of(), Exprs.refs(plan.fields()), null);
  }

  boolean isOneRow() {
    return having != null;
  }

  /** An expression over the subquery's columns, as one over the plan's. */
  Expr inline(Expr expr) {
    return Exprs.substitute(expr, ref -> values.get(ref.index()));
  }

  Correlated giving(List<Expr> exprs) {
    return new Correlated(plan, terms, exprs.stream().map(this::inline).toList(), having);
  }

  /** Keeps the rows that meet conditions over the subquery's columns. */
  Correlated where(List<Expr> conditions, SqlSpan span) {
    List<Expr> more = conditions.stream().map(this::inline).toList();
    if (having != null) {
      return new Correlated(plan, terms, values, Plans.concat(having, more));
    }
    List<Expr> local = more.stream().filter(term -> !OuterValues.occurIn(term)).toList();
    List<Expr> lifted = more.stream().filter(OuterValues::occurIn).toList();
    return new Correlated(
        Plans.filter(plan, local, span), Plans.concat(terms, lifted), values, null);
  }

  /** The same over another plan, which holds what each expression read. */
  Correlated over(PlanNode other, UnaryOperator<Expr> move) {
    return new Correlated(
        other, terms.stream().map(move).toList(), values.stream().map(move).toList(), null);
  }
}
