package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.AggregateCall;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Over;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.runtime.over.Frame;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.window.WindowShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.rex.RexWindow;
import org.jspecify.annotations.Nullable;

/**
 * Calcite has window bounds and OVER calls inside a projection. In our plan, nodes below the
 * projection append them to its input as columns.
 */
final class ExtraColumns {
  private record OverClause(List<RexNode> keys, List<RexFieldCollation> order, Frame frame) {}

  private final SourceText source;
  private final SqlSpan span;
  private final Map<RexNode, Integer> columns = new HashMap<>();
  private PlanNode plan;

  ExtraColumns(PlanNode input, SourceText source, SqlSpan span) {
    this.plan = input;
    this.source = source;
    this.span = span;
  }

  PlanNode plan() {
    return plan;
  }

  RexReader reader() {
    return new RexReader(plan.fields(), columns, source);
  }

  /** Adds the window of a table function, or the one among a GROUP BY's keys. */
  void addWindow(List<RexNode> projections, List<RexNode> groupKeys) {
    List<RexCall> bounds =
        projections.stream()
            .filter(
                node ->
                    key(node)
                        .filter(key -> key.tableFunction() || groupKeys.contains(node))
                        .isPresent())
            .map(RexCall.class::cast)
            .toList();
    if (bounds.isEmpty()) {
      return;
    }
    RexCall first = bounds.get(0);
    WindowBound.Key window = key(first).orElseThrow();
    SqlSpan where = source.span(first.getParserPosition());
    List<RexNode> operands = first.getOperands();
    List<RexNode> sessionKeys = operands.subList(1, operands.size());
    if (!window.tableFunction() && window.shape().kind() == WindowShape.Kind.SESSION) {
      sessionKeys = groupKeys.stream().filter(node -> key(node).isEmpty()).toList();
    }
    int time = columnOf(operands.get(0));
    List<Integer> keys = sessionKeys.stream().map(this::columnOf).toList();
    int start = plan.fields().size();
    plan = new WindowAssign(plan, window.shape(), time, keys, where);
    for (RexCall bound : bounds) {
      WindowBound.Key key = key(bound).orElseThrow();
      if (!key.shape().equals(window.shape()) || !bound.getOperands().equals(operands)) {
        throw Diagnostic.error(ErrorCode.INVALID_WINDOW, source.span(bound.getParserPosition()))
            .message("a GROUP BY can have only one window")
            .exception();
      }
      columns.put(bound, start + key.part().ordinal());
    }
  }

  /** Adds one node for each distinct OVER window. */
  void addOvers(List<RexNode> projections) {
    Map<OverClause, Set<RexOver>> byWindow = new LinkedHashMap<>();
    new RexVisitorImpl<Void>(true) {
      @Override
      public @Nullable Void visitOver(RexOver over) {
        RexWindow written = over.getWindow();
        Frame frame = OverCalls.frame(over, reader(), source.span(over.getParserPosition()));
        OverClause window = new OverClause(written.partitionKeys, written.orderKeys, frame);
        byWindow.computeIfAbsent(window, absent -> new LinkedHashSet<>()).add(over);
        return null;
      }
    }.visitEach(projections);
    byWindow.forEach((window, overs) -> addOver(window, List.copyOf(overs)));
  }

  private void addOver(OverClause window, List<RexOver> overs) {
    SqlSpan where = source.span(overs.get(0).getParserPosition());
    List<Integer> keys = window.keys.stream().map(this::columnOf).toList();
    List<SortKey> order =
        window.order.stream()
            .map(
                key ->
                    RelReader.sortKey(
                        columnOf(key.left), key.getDirection(), key.getNullDirection()))
            .toList();
    List<AggregateCall> calls = new ArrayList<>();
    for (RexOver over : overs) {
      columns.put(over, plan.fields().size() + calls.size());
      calls.add(
          OverCalls.call(over, window.frame, reader(), source.span(over.getParserPosition())));
    }
    plan = new Over(plan, keys, order, window.frame, List.copyOf(calls), where);
  }

  /** The column that holds an expression, which is appended if it is more than a column. */
  private int columnOf(RexNode node) {
    Expr value = reader().read(node);
    if (value instanceof Expr.Ref ref) {
      return ref.index();
    }
    List<Field> fields = plan.fields();
    List<Expr> values = new ArrayList<>(Exprs.refs(fields));
    List<String> names = new ArrayList<>(Field.names(fields));
    values.add(value);
    names.add("$" + fields.size());
    plan = new Calc(plan, null, values, names, span);
    return fields.size();
  }

  private static Optional<WindowBound.Key> key(RexNode node) {
    return node instanceof RexCall call && call.getOperator() instanceof WindowBound bound
        ? Optional.of(bound.key())
        : Optional.empty();
  }
}
