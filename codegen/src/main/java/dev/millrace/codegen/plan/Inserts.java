package dev.millrace.codegen.plan;

import dev.millrace.codegen.catalog.ColumnDefinition;
import dev.millrace.codegen.catalog.ObjectName;
import dev.millrace.codegen.catalog.TableDefinition;
import dev.millrace.codegen.catalog.WrittenName;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.calcite.TableScans;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Write;
import dev.millrace.codegen.plan.typing.Casts;
import dev.millrace.runtime.changelog.ConflictAction;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Matches a query's columns, by position, to those of the table that it is written to. */
final class Inserts {
  private final ObjectName name;
  private final TableDefinition table;
  private final SqlSpan span;

  Inserts(ObjectName name, TableDefinition table, SqlSpan span) {
    this.name = name;
    this.table = table;
    this.span = span;
  }

  /** Writes to the listed columns, or to all if none is listed. */
  Write write(PlanNode rows, List<WrittenName> listed, @Nullable ConflictAction onConflict) {
    List<Field> given = rows.fields();
    List<String> targets = targets(listed);
    if (targets.size() != given.size()) {
      throw Diagnostic.error(ErrorCode.SINK_MISMATCH, span)
          .message(
              "`%s` takes %d column(s) %s, but the query gives %d %s",
              name, targets.size(), targets, given.size(), Field.names(given))
          .fix("change the query, or list the columns to fill after the table's name")
          .exception();
    }
    TableInfo info = TableScans.info(name, table);
    List<String> physical = Field.names(info.physical());
    if (!physical.containsAll(targets)) {
      throw Diagnostic.unsupported(span, "Writing a metadata column")
          .fix("declare it VIRTUAL, or list the other columns after the table's name")
          .exception();
    }
    List<Expr> values = new ArrayList<>();
    for (Field column : info.physical()) {
      int position = targets.indexOf(column.name());
      values.add(position < 0 ? omitted(column) : converted(given, position, column));
    }
    return new Write(new Calc(rows, null, values, physical, span), info, onConflict, span);
  }

  private List<String> targets(List<WrittenName> listed) {
    List<String> writable =
        table.columns().stream().filter(Inserts::isWritable).map(ColumnDefinition::name).toList();
    WrittenName.requireDistinct(listed);
    for (WrittenName column : listed) {
      if (!writable.contains(column.last())) {
        throw Diagnostic.error(ErrorCode.UNKNOWN_COLUMN, column.span())
            .message("`%s` has no column `%s` that can be written", name, column)
            .suggest(column.last(), writable)
            .exception();
      }
    }
    return listed.isEmpty() ? writable : listed.stream().map(WrittenName::last).toList();
  }

  private static boolean isWritable(ColumnDefinition column) {
    return column instanceof ColumnDefinition.Physical
        || (column instanceof ColumnDefinition.Metadata metadata && !metadata.virtual());
  }

  private Expr omitted(Field column) {
    if (!column.type().nullable()) {
      throw Diagnostic.error(ErrorCode.SINK_MISMATCH, span)
          .message("the column `%s` of `%s` is NOT NULL, but gets no value", column.name(), name)
          .fix("add it to the list of columns")
          .exception();
    }
    return new Expr.Literal(null, column.type());
  }

  private Expr converted(List<Field> given, int position, Field column) {
    Field source = given.get(position);
    return Casts.assigned(Exprs.ref(given, position), column.type())
        .orElseThrow(
            () ->
                Diagnostic.error(ErrorCode.SINK_MISMATCH, span)
                    .message(
                        "the column `%s` of `%s` is %s, but column %d of the query, `%s`, is %s",
                        column.name(),
                        name,
                        column.type(),
                        position + 1,
                        source.name(),
                        source.type().withNullable(true))
                    .fix("CAST it, or reorder the query: columns match by position, not by name")
                    .exception());
  }
}
