package dev.millrace.codegen.binding;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Matches a record's components to the columns of a query's result, by name. */
final class ResultColumns {
  private ResultColumns() {}

  /** The column of each component. Throws every mismatch at once. */
  static List<Integer> match(RecordShape row, List<Field> result) {
    List<String> names = Field.names(result);
    List<Integer> columns = new ArrayList<>();
    List<Diagnostic> mismatches = new ArrayList<>();
    for (Variable component : row.components()) {
      String label = row.name().simpleName() + "." + component.name();
      // A query may also spell the name as Java does.
      int column =
          names.indexOf(
              names.contains(component.columnName()) ? component.columnName() : component.name());
      columns.add(column);
      if (column < 0) {
        mismatches.add(
            mismatch()
                .message(
                    "%s needs a column `%s`, but the query gives %s",
                    label, component.columnName(), String.join(", ", names))
                .fix("select the value AS %s", component.columnName()));
      } else {
        misfit(label, component, result.get(column)).ifPresent(mismatches::add);
      }
    }
    if (!mismatches.isEmpty()) {
      throw new SqlException(mismatches);
    }
    return columns;
  }

  private static Optional<Diagnostic> misfit(String label, Variable component, Field column) {
    SqlType type = column.type();
    if (!component.javaType().holds(type)) {
      String other =
          JavaType.narrowestFor(type).map(fit -> "declare it as " + fit + ", or ").orElse("");
      return Optional.of(
          mismatch()
              .message(
                  "%s has type %s, which cannot hold `%s`, of type %s",
                  label, component.javaType(), column.name(), type.withNullable(true))
              .fix("%sCAST the column", other));
    } else if (type.nullable() && !component.sqlType().nullable()) {
      return Optional.of(
          mismatch()
              .message("`%s` may be NULL, but %s may not", column.name(), label)
              .fix(
                  "%smark it @Nullable, or COALESCE the column",
                  component.declared().isPrimitive() ? "box it and " : ""));
    }
    return partsMisfit(label, component, column);
  }

  private static Optional<Diagnostic> partsMisfit(String label, Variable whole, Field column) {
    List<Variable> parts = whole.parts();
    List<Field> fields = column.type().fields();
    if (whole.javaType() == JavaType.RECORD && !sameNames(parts, fields)) {
      return Optional.of(
          mismatch()
              .message(
                  "%s needs the fields %s, but `%s` has %s",
                  label,
                  parts.stream().map(Variable::columnName).toList(),
                  column.name(),
                  Field.names(fields))
              .fix("give the record the same fields in the same order, or CAST the column"));
    }
    return IntStream.range(0, parts.size())
        .mapToObj(
            i ->
                misfit(
                    label + "." + parts.get(i).name(),
                    parts.get(i),
                    new Field(column.name() + "." + fields.get(i).name(), fields.get(i).type())))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The fields of {@code ROW(a, b)} have made-up names, which match any. */
  private static boolean sameNames(List<Variable> parts, List<Field> fields) {
    return parts.size() == fields.size()
        && IntStream.range(0, parts.size())
            .allMatch(
                i ->
                    List.of(parts.get(i).columnName(), parts.get(i).name(), "EXPR$" + i)
                        .contains(fields.get(i).name()));
  }

  private static Diagnostic.Draft mismatch() {
    return Diagnostic.error(ErrorCode.RESULT_MISMATCH, SqlSpan.NONE);
  }
}
