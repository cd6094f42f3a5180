package dev.millrace.codegen.function;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The built-in scalar functions and operators, by the names that {@link Expr.Call} gives them. */
public final class FunctionCatalog {
  private FunctionCatalog() {}

  /** The upper-case names that SQL calls as {@code NAME(...)}, aliases included. */
  public static Set<String> names() {
    return Set.of();
  }

  /** Whether there is a function, operator or special form of this upper-case name. */
  public static boolean contains(String name) {
    return names().contains(name);
  }

  /**
   * The type of a call to a function, operator or special form, other than CAST and TRY_CAST. Only
   * the types of the arguments count, and the values of those that are literals.
   *
   * @throws SqlException without a position, if the arguments do not fit
   */
  public static SqlType resultType(String name, List<Expr> arguments) {
    throw Diagnostic.unsupported(SqlSpan.NONE, name).exception();
  }

  /** The ways to call a function, such as {@code LOWER(STRING)}. */
  public static List<String> signatures(String name) {
    return List.of();
  }

  /** Whether the same row always gives the same value. */
  public static boolean isDeterministic(Expr expr) {
    return Exprs.walk(expr).noneMatch(part -> Exprs.isCall(part, "PROCTIME"));
  }

  /** Whether CAST converts between the types. */
  public static boolean canCast(SqlType from, SqlType to) {
    return true;
  }

  /** The type that the branches of a CASE, or the inputs of a UNION, are converted to. */
  public static Optional<SqlType> commonType(List<SqlType> types) {
    return types.stream().findFirst();
  }
}
