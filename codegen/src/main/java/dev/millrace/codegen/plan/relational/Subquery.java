package dev.millrace.codegen.plan.relational;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query within an expression, until {@link ExpandSubqueries} makes joins of it. It stands there
 * as a call, whose arguments are the values that it captures and then those that ANY compares.
 */
public final class Subquery {
  /** IN is {@code = ANY}, and ALL is the opposite of an ANY. */
  public enum Kind {
    EXISTS,
    SCALAR,
    ANY
  }

  private static final String NAME = "$SUBQUERY";

  final Kind kind;
  final String comparison;
  final PlanNode plan;
  final SqlSpan span;

  /** Only ANY uses the {@code comparison}. */
  public Subquery(Kind kind, String comparison, PlanNode plan, SqlSpan span) {
    this.kind = kind;
    this.comparison = comparison;
    this.plan = ExpandSubqueries.apply(plan);
    this.span = span;
  }

  public Expr call(List<Expr> arguments) {
    SqlType type =
        switch (kind) {
          case EXISTS -> SqlType.BOOLEAN.notNull();
          case SCALAR -> plan.types().get(0).withNullable(true);
          case ANY -> SqlType.BOOLEAN;
        };
    return new Expr.Call(
        NAME, Plans.concat(List.of(new Expr.Literal(this, SqlType.NULL)), arguments), type);
  }

  /** The subquery that an expression is, if it is one. */
  static @Nullable Subquery of(Expr expr) {
    return Exprs.isCall(expr, NAME)
        ? (Subquery) ((Expr.Literal) ((Expr.Call) expr).argument(0)).value()
        : null;
  }

  static boolean occursIn(Expr expr) {
    return Exprs.walk(expr).anyMatch(part -> Exprs.isCall(part, NAME));
  }
}
