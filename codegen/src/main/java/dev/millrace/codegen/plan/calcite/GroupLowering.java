package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.runtime.window.WindowShape;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Prepares a GROUP BY for Calcite. */
final class GroupLowering {
  /** Each row is copied once for each set. This is a CUBE of ten columns. */
  private static final int MAX_SETS = 1024;

  private final ExpressionLowering expressions;
  private final SourceText source;

  GroupLowering(ExpressionLowering expressions, SourceText source) {
    this.expressions = expressions;
    this.source = source;
  }

  SqlNodeList lower(SqlNodeList keys) {
    if (product(keys) > MAX_SETS) {
      throw Diagnostic.error(ErrorCode.STATEMENT_TOO_LARGE, source.span(keys))
          .message("a GROUP BY can have at most %d grouping sets", MAX_SETS)
          .fix("list the sets that you need in GROUPING SETS")
          .exception();
    }
    return new SqlNodeList(flat(keys), keys.getParserPosition());
  }

  private List<SqlNode> flat(List<SqlNode> keys) {
    return keys.stream().flatMap(key -> key(key).stream()).toList();
  }

  private List<SqlNode> key(SqlNode key) {
    if (!(key instanceof SqlCall call)) {
      return List.of(key instanceof SqlNodeList ? key : expressions.lowerSortKey(key, true));
    }
    List<SqlNode> operands = call.getOperandList();
    return switch (call.getKind()) {
      case TUMBLE, HOP, SESSION ->
          expressions
              .windows()
              .groupKeys(
                  WindowShape.Kind.valueOf(call.getKind().name()),
                  call,
                  expressions.lowerAll(operands));
      case ROW -> flat(operands);
      case GROUPING_SETS, ROLLUP, CUBE ->
          List.of(withOperands(call, operands.stream().map(this::set).toList()));
      case GROUP_BY_DISTINCT -> List.of(withOperands(call, flat(operands)));
      default -> List.of(expressions.lower(call));
    };
  }

  /** Keys that come and go together. */
  private SqlNode set(SqlNode written) {
    List<SqlNode> keys = key(written);
    return keys.size() == 1
        ? keys.get(0)
        : SqlStdOperatorTable.ROW.createCall(written.getParserPosition(), keys);
  }

  private static SqlNode withOperands(SqlCall call, List<SqlNode> operands) {
    return call.getOperator().createCall(call.getParserPosition(), operands);
  }

  private static double product(List<SqlNode> keys) {
    return keys.stream().mapToDouble(GroupLowering::sets).reduce(1, (a, b) -> a * b);
  }

  private static double sets(SqlNode key) {
    List<SqlNode> operands = key instanceof SqlCall call ? call.getOperandList() : List.of();
    return switch (key.getKind()) {
      case CUBE -> Math.pow(2, operands.size());
      case ROLLUP -> operands.size() + 1;
      case GROUPING_SETS -> operands.stream().mapToDouble(GroupLowering::sets).sum();
      default ->
          key.getKind() == SqlKind.ROW || key.getKind() == SqlKind.GROUP_BY_DISTINCT
              ? product(operands)
              : 1;
    };
  }
}
