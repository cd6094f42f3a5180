package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.Field;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function, by its upper-case SQL name. COUNT(*) has no arguments.
 *
 * @param arguments expressions over the input, so that constants stay constants
 * @param filter a condition over the input
 */
public record AggregateCall(
    String function, List<Expr> arguments, boolean distinct, @Nullable Expr filter, Field result) {
  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  /** The arguments and the filter. */
  public List<Expr> exprs() {
    return Stream.concat(arguments.stream(), Stream.ofNullable(filter)).toList();
  }

  public AggregateCall mapExprs(UnaryOperator<Expr> change) {
    return new AggregateCall(
        function,
        arguments.stream().map(change).toList(),
        distinct,
        filter == null ? null : change.apply(filter),
        result);
  }
}
