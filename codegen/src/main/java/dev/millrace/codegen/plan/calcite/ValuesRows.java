package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.function.FunctionCatalog;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.Values;
import dev.millrace.codegen.plan.typing.Casts;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gives the rows of a VALUES clause their common types. */
final class ValuesRows {
  private ValuesRows() {}

  static Values unify(List<List<Expr>> rows, SqlSpan span) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      List<SqlType> types = rows.stream().map(row -> row.get(column).type()).distinct().toList();
      SqlType common =
          FunctionCatalog.commonType(types)
              .orElseThrow(
                  () ->
                      Diagnostic.error(ErrorCode.TYPE_MISMATCH, span)
                          .message("column %d of VALUES mixes the types %s", column + 1, types)
                          .fix("CAST the values to one type")
                          .exception());
      fields.add(new Field("EXPR$" + i, common));
    }
    return new Values(
        List.copyOf(fields), rows.stream().map(row -> convert(row, fields)).toList(), span);
  }

  private static List<Expr> convert(List<Expr> row, List<Field> fields) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> Casts.convert(row.get(i), fields.get(i).type()))
        .toList();
  }
}
