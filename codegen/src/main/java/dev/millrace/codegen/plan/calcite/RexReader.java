package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.typing.Calls;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/** Turns Calcite's expressions into ours. Types come from our plan, never from Calcite's. */
final class RexReader {
  private final List<Field> input;
  private final Map<RexNode, Integer> computed;
  private final SourceText source;

  /** {@code computed} gives the columns that hold window bounds and OVER calls. */
  RexReader(List<Field> input, Map<RexNode, Integer> computed, SourceText source) {
    this.input = input;
    this.computed = computed;
    this.source = source;
  }

  Expr read(RexNode node) {
    if (node instanceof RexInputRef ref) {
      return Exprs.ref(input, ref.getIndex());
    } else if (node instanceof RexFieldAccess access) {
      return Calls.field(
          read(access.getReferenceExpr()), access.getField().getName(), source.whole());
    } else if (node instanceof RexLiteral filler) {
      // Calcite's own zero, for an aggregate that reads no column; users' literals are calls.
      return new Expr.Literal(RexLiteral.longValue(filler), SqlType.INT.notNull());
    }
    RexCall call = (RexCall) node;
    if (call instanceof RexOver || call.getOperator() instanceof WindowBound) {
      return computedColumn(call);
    }
    List<Expr> arguments = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      arguments.add(read(operand));
    }
    if (call.getOperator() instanceof ScalarOperator operator) {
      return operator.bind(arguments, call.getParserPosition());
    }
    // What Calcite adds by itself: IS TRUE around a FILTER, and casts that change only nullability.
    return switch (call.getKind()) {
      case IS_TRUE -> Calls.of("IS TRUE", arguments, source.whole());
      case CAST -> arguments.get(0);
      case COALESCE -> commonColumn(arguments);
      default -> throw new IllegalStateException("not lowered: " + call.getOperator());
    };
  }

  /** A column of USING. It stays a column, with its keys and times, where it can. */
  private Expr commonColumn(List<Expr> sides) {
    Expr either = Calls.of("COALESCE", sides, source.whole());
    return sides.stream()
        .filter(side -> side.type().equals(either.type().notNull()))
        .findFirst()
        .orElse(either);
  }

  private Expr computedColumn(RexCall call) {
    Integer column = computed.get(call);
    if (column == null) {
      throw Diagnostic.error(ErrorCode.INVALID_WINDOW, source.span(call.getParserPosition()))
          .message("this needs a GROUP BY with the same window")
          .fix("group by TUMBLE, HOP or SESSION with the same arguments")
          .exception();
    }
    return Exprs.ref(input, column);
  }
}
