package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.relational.Subquery;
import dev.millrace.codegen.plan.typing.Calls;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * Stands for a subquery while Calcite resolves names. Its operands are the values that ANY compares
 * and then {@code EXISTS(query)}, the one form in which Calcite leaves a query alone.
 */
final class SubqueryOperator extends SqlFunction {
  private final Subquery.Kind use;
  private final String comparison;
  private final SourceText source;

  SubqueryOperator(Subquery.Kind use, String comparison, SourceText source) {
    super(
        "$" + use + comparison,
        SqlKind.OTHER_FUNCTION,
        null,
        null,
        null,
        SqlFunctionCategory.SYSTEM);
    this.use = use;
    this.comparison = comparison;
    this.source = source;
  }

  static SqlNode query(SqlCall call) {
    return call.<SqlCall>operand(call.operandCount() - 1).operand(0);
  }

  static List<SqlNode> needles(SqlCall call) {
    return call.getOperandList().subList(0, call.operandCount() - 1);
  }

  Subquery of(PlanNode plan, SqlCall call) {
    return new Subquery(use, comparison, plan, source.span(call));
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    CalciteTypes types = (CalciteTypes) validator.getTypeFactory();
    validator.validateQuery(query(call), scope, validator.getUnknownType());
    if (use == Subquery.Kind.EXISTS) {
      return types.from(SqlType.BOOLEAN.notNull());
    }
    List<SqlType> columns =
        Objects.requireNonNull(validator.getNamespace(query(call)))
            .getRowType()
            .getFieldList()
            .stream()
            .map(field -> CalciteTypes.toOurs(field.getType()))
            .toList();
    List<SqlNode> needles = needles(call);
    int wanted = Math.max(1, needles.size());
    if (columns.size() != wanted) {
      throw Diagnostic.error(ErrorCode.INVALID_QUERY, source.span(query(call)))
          .message("this subquery must select %d column(s), but selects %d", wanted, columns.size())
          .exception();
    }
    for (int i = 0; i < needles.size(); i++) {
      SqlType needle = CalciteTypes.toOurs(validator.deriveType(scope, needles.get(i)));
      Calls.of(
          comparison,
          List.of(new Expr.Ref(0, needle), new Expr.Ref(1, columns.get(i))),
          source.span(call));
    }
    return types.from(
        use == Subquery.Kind.SCALAR ? columns.get(0).withNullable(true) : SqlType.BOOLEAN);
  }
}
