package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.Field;
import java.util.List;
import java.util.Set;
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

  /** Changes the expressions that a kernel reads from columns: all but a function's settings. */
  public AggregateCall mapVariables(UnaryOperator<Expr> change) {
    boolean hasSettings = Set.of("LISTAGG", "PERCENTILE").contains(function);
    AggregateCall changed =
        new AggregateCall(
                function,
                hasSettings ? arguments.subList(0, 1) : arguments,
                distinct,
                filter,
                result)
            .mapExprs(change);
    List<Expr> all =
        Stream.concat(changed.arguments.stream(), arguments.stream().skip(changed.arguments.size()))
            .toList();
    return new AggregateCall(function, all, distinct, changed.filter, result);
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
