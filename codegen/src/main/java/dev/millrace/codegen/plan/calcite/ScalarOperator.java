package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * Stands for any scalar call or constant while Calcite resolves a query. Calcite knows nothing
 * about it, so it can neither coerce its arguments nor simplify it: the meaning is all in the
 * {@link Binding}.
 */
class ScalarOperator extends SqlFunction {
  /** Checks a call's arguments, and gives the call as our expression. */
  interface Binding {
    Expr bind(List<Expr> arguments, SqlSpan span);
  }

  private final Binding binding;
  private final SourceText source;

  /** Calcite takes two calls for the same if their operators' names are equal, in any case. */
  ScalarOperator(String uniqueName, Binding binding, SourceText source) {
    super(uniqueName, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
    this.binding = binding;
    this.source = source;
  }

  final Expr bind(List<Expr> arguments, SqlParserPos position) {
    return binding.bind(arguments, source.span(position));
  }

  @Override
  public final RelDataType deriveType(
      SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    List<Expr> arguments = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      // Result types depend on the values of constants, and on only the types of the rest.
      arguments.add(
          constant(operand)
              .orElseGet(
                  () ->
                      new Expr.Ref(
                          arguments.size(),
                          CalciteTypes.toOurs(validator.deriveType(scope, operand)))));
    }
    SqlType type = bind(arguments, call.getParserPosition()).type();
    return ((CalciteTypes) validator.getTypeFactory()).from(type);
  }

  /** The value of a lowered node that has no operands: a literal, a parameter or a clock. */
  static Optional<Expr> constant(SqlNode node) {
    return node instanceof SqlCall call
            && call.operandCount() == 0
            && call.getOperator() instanceof ScalarOperator operator
        ? Optional.of(operator.bind(List.of(), call.getParserPosition()))
        : Optional.empty();
  }
}
