package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.plan.relational.Subquery;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Lowers scalar subqueries, EXISTS, IN, ANY and ALL to {@link SubqueryOperator}s. */
final class SubqueryLowering {
  private final ExpressionLowering expressions;
  private final Operators operators;
  private final UnaryOperator<SqlNode> queries;

  /** Queries are lowered in place, and {@code CASE x WHEN} makes copies that share their parts. */
  private final IdentityHashMap<SqlNode, SqlNode> loweredByPart = new IdentityHashMap<>();

  SubqueryLowering(ExpressionLowering expressions, UnaryOperator<SqlNode> queries) {
    this.expressions = expressions;
    this.operators = expressions.operators();
    this.queries = queries;
  }

  static boolean applies(SqlNode node) {
    return switch (node.getKind()) {
      case EXISTS, SOME, ALL -> true;
      case IN, NOT_IN -> ((SqlCall) node).operand(1).isA(SqlKind.QUERY);
      default -> node.isA(SqlKind.QUERY);
    };
  }

  SqlNode lower(SqlCall call) {
    return switch (call.getKind()) {
      case EXISTS -> subquery(Subquery.Kind.EXISTS, "", List.of(), call.operand(0), call);
      case IN -> any(SqlKind.EQUALS, call);
      case NOT_IN -> not(any(SqlKind.EQUALS, call));
      case SOME -> any(comparison(call), call);
      case ALL -> not(any(comparison(call).negateNullSafe(), call));
      default -> subquery(Subquery.Kind.SCALAR, "", List.of(), call, call);
    };
  }

  private static SqlKind comparison(SqlCall call) {
    return ((SqlQuantifyOperator) call.getOperator()).comparisonKind;
  }

  private SqlNode any(SqlKind comparison, SqlCall call) {
    SqlNode needle = call.operand(0);
    SqlParserPos position = call.getParserPosition();
    if (call.operand(1) instanceof SqlNodeList list) {
      SqlNode value = expressions.lower(needle);
      List<SqlNode> tests =
          list.stream()
              .<SqlNode>map(
                  item ->
                      operators.named(
                          comparison.sql, position, List.of(value, expressions.lower(item))))
              .toList();
      return tests.size() == 1 ? tests.get(0) : operators.named("OR", position, tests);
    }
    boolean row = needle.getKind() == SqlKind.ROW;
    if (row && comparison != SqlKind.EQUALS) {
      throw Diagnostic.unsupported(
              operators.source().span(call),
              "ANY or ALL on several columns, other than = ANY and <> ALL")
          .exception();
    }
    List<SqlNode> needles = row ? ((SqlCall) needle).getOperandList() : List.of(needle);
    return subquery(
        Subquery.Kind.ANY, comparison.sql, expressions.lowerAll(needles), call.operand(1), call);
  }

  private SqlNode subquery(
      Subquery.Kind kind,
      String comparison,
      List<SqlNode> needles,
      SqlNode query,
      SqlCall written) {
    if (!query.isA(SqlKind.QUERY)) {
      throw Diagnostic.error(ErrorCode.INVALID_QUERY, operators.source().span(query))
          .message("%s needs a query here", written.getOperator().getName())
          .exception();
    }
    SqlNode part =
        query instanceof SqlSelect select ? select.getSelectList() : ((SqlCall) query).operand(0);
    SqlNode lowered = loweredByPart.get(part);
    if (lowered == null) {
      lowered = queries.apply(query);
      loweredByPart.put(part, lowered);
    }
    SqlParserPos position = written.getParserPosition();
    List<SqlNode> operands = new ArrayList<>(needles);
    operands.add(SqlStdOperatorTable.EXISTS.createCall(position, lowered));
    return new SubqueryOperator(kind, comparison, operators.source())
        .createCall(position, operands);
  }

  private SqlNode not(SqlNode condition) {
    return operators.named("NOT", condition.getParserPosition(), List.of(condition));
  }
}
