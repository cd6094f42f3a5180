package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.catalog.ObjectName;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.function.Form;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.AssignWatermark;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.typing.Calls;
import dev.millrace.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plans {@code name$late}: the rows of a table that came at or behind its watermark. */
final class LateRows {
  private static final String SUFFIX = "$late";

  private LateRows() {}

  /** The table whose late rows a name stands for, if it has that form. */
  static Optional<ObjectName> tableOf(ObjectName name) {
    return name.name().endsWith(SUFFIX)
        ? Optional.of(
            new ObjectName(
                name.namespace(), name.name().substring(0, name.name().length() - SUFFIX.length())))
        : Optional.empty();
  }

  /** The same columns, with a time that is no attribute, since it lies behind the watermark. */
  static PlanNode of(ObjectName name, PlanNode table, SqlSpan span) {
    if (!(table instanceof AssignWatermark assign)) {
      throw Diagnostic.error(ErrorCode.NOT_A_TIME_ATTRIBUTE, span)
          .message("`%s` is not a table with a watermark, so none of its rows is late", name)
          .exception();
    }
    List<Field> fields = table.fields();
    Expr time = Exprs.ref(fields, assign.timeColumn());
    Expr watermark = Calls.of(Form.CURRENT_WATERMARK.sqlName(), List.of(time), span);
    List<Expr> columns = new ArrayList<>(Exprs.refs(fields));
    columns.set(assign.timeColumn(), Form.CAST.call(time.type(), time));
    return new Calc(
        table, Calls.of("<=", List.of(time, watermark), span), columns, Field.names(fields), span);
  }
}
