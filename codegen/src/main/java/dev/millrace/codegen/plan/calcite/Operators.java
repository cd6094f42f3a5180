package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.typing.Calls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes the calls of one query, giving the same operator to all that mean the same. */
final class Operators {
  private final SourceText source;
  private final Map<Object, ScalarOperator> known = new HashMap<>();

  Operators(SourceText source) {
    this.source = source;
  }

  SourceText source() {
    return source;
  }

  SqlCall constant(Expr value, SqlParserPos position) {
    return custom(value, (arguments, span) -> value, position, List.of());
  }

  /** A call by the name that {@link Expr.Call} gives it. */
  SqlCall named(String name, SqlParserPos position, List<SqlNode> operands) {
    return custom(name, (arguments, span) -> Calls.of(name, arguments, span), position, operands);
  }

  /** A call with a keyword, such as a unit, at {@code index} among its arguments. */
  SqlCall withKeyword(
      String name, int index, String keyword, SqlParserPos position, List<SqlNode> operands) {
    ScalarOperator.Binding binding =
        (arguments, span) -> {
          List<Expr> all = new ArrayList<>(arguments);
          all.add(index, Calls.text(keyword));
          return Calls.of(name, all, span);
        };
    return custom(List.of(name, keyword), binding, position, operands);
  }

  /** A call whose binding is fully determined by {@code meaning}. */
  SqlCall custom(
      Object meaning,
      ScalarOperator.Binding binding,
      SqlParserPos position,
      List<SqlNode> operands) {
    return known
        .computeIfAbsent(meaning, absent -> new ScalarOperator(nextName(), binding, source))
        .createCall(position, operands);
  }

  SqlCall windowBound(WindowBound.Key key, SqlParserPos position, List<SqlNode> operands) {
    return known
        .computeIfAbsent(key, absent -> new WindowBound(nextName(), key, source))
        .createCall(position, operands);
  }

  private String nextName() {
    return "$" + known.size();
  }
}
