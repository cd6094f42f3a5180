package dev.millrace.codegen.plan;

import static java.util.stream.Collectors.joining;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.AggregateCall;
import dev.millrace.codegen.plan.node.AssignWatermark;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Over;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.Values;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.codegen.plan.node.Write;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.window.WindowShape;
import java.util.List;
import java.util.stream.Stream;

/** Writes a logical plan on one line, from its source to its result. */
final class PlanOutline {
  private PlanOutline() {}

  static String of(PlanNode node) {
    return node.inputs().stream().map(input -> of(input) + " > ").collect(joining()) + step(node);
  }

  static String of(Expr expr) {
    if (expr instanceof Expr.Call call) {
      return call.name() + "(" + exprs(call.arguments()) + ")";
    } else if (expr instanceof Expr.Literal literal) {
      return literal.value() instanceof String text
          ? "'" + text + "'"
          : String.valueOf(literal.value());
    }
    return expr instanceof Expr.Ref ref ? "$" + ref.index() : ":" + ((Expr.Parameter) expr).index();
  }

  private static String step(PlanNode node) {
    if (node instanceof Scan scan) {
      return scan.table().name();
    } else if (node instanceof Calc calc) {
      return calc.condition() == null
          ? "[" + exprs(calc.projections()) + "]"
          : "where " + of(calc.condition());
    } else if (node instanceof AssignWatermark assign) {
      return "watermark $" + assign.timeColumn() + " " + of(assign.watermark());
    } else if (node instanceof Aggregate aggregate) {
      return "group " + aggregate.keys() + calls(aggregate.calls());
    } else if (node instanceof WindowAssign assign) {
      WindowShape shape = assign.shape();
      List<Long> seconds =
          Stream.of(shape.size(), shape.step(), shape.offset()).map(m -> m / 1_000_000).toList();
      return shape.kind() + " $" + assign.timeColumn() + " " + seconds + " " + assign.sessionKeys();
    } else if (node instanceof Over over) {
      return "over " + over.keys() + " " + order(over.order()) + calls(over.calls());
    } else if (node instanceof Sort sort) {
      return "sort "
          + order(sort.order())
          + " "
          + sort.offset()
          + " "
          + (sort.limit() == Sort.ALL ? "all" : sort.limit());
    } else if (node instanceof Values values) {
      return "values "
          + values.rows().stream().map(row -> "(" + exprs(row) + ")").collect(joining(" "));
    }
    return "write " + ((Write) node).table().name();
  }

  private static String exprs(List<Expr> exprs) {
    return exprs.stream().map(PlanOutline::of).collect(joining(", "));
  }

  private static String calls(List<AggregateCall> calls) {
    StringBuilder text = new StringBuilder();
    for (AggregateCall call : calls) {
      text.append(' ').append(call.function()).append(call.distinct() ? "(DISTINCT " : "(");
      text.append(exprs(call.arguments()))
          .append(call.filter() == null ? ")" : ") if " + of(call.filter()));
    }
    return text.toString();
  }

  private static List<String> order(List<SortKey> keys) {
    return keys.stream()
        .map(
            key ->
                key.column()
                    + (key.descending() ? " desc" : "")
                    + (key.nullsFirst() ? " nulls first" : ""))
        .toList();
  }
}
