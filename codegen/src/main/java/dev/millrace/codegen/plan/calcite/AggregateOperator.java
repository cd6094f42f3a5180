package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.typing.Aggregates;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** Stands for an aggregate or OVER function while Calcite resolves a query. */
final class AggregateOperator extends SqlAggFunction {
  private final SourceText source;

  AggregateOperator(String name, SourceText source) {
    super(
        name,
        null,
        SqlKind.OTHER_FUNCTION,
        null,
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.SYSTEM,
        false,
        Aggregates.POSITIONAL.contains(name),
        Optionality.FORBIDDEN);
    this.source = source;
  }

  @Override
  public boolean allowsFraming() {
    return !requiresOver();
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    return inferReturnType(new SqlCallBinding(validator, scope, call));
  }

  /** Stand-ins for the operands, which have only their types. */
  static List<Expr> arguments(SqlOperatorBinding call) {
    List<Expr> arguments = new ArrayList<>();
    for (RelDataType type : call.collectOperandTypes()) {
      arguments.add(new Expr.Ref(arguments.size(), CalciteTypes.toOurs(type)));
    }
    return arguments;
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding call) {
    List<Expr> arguments = arguments(call);
    SqlSpan span = call instanceof SqlCallBinding sql ? source.span(sql.getCall()) : source.whole();
    SqlType type =
        Aggregates.resultType(getName(), arguments, call.hasEmptyGroup() || call.hasFilter(), span);
    return ((CalciteTypes) call.getTypeFactory()).from(type);
  }
}
