package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.window.WindowShape;
import java.util.BitSet;
import java.util.List;

/**
 * A window table function. Gives the input's columns, and then the window's start, end and time.
 *
 * @param sessionKeys a SESSION's PARTITION BY
 */
public record WindowAssign(
    PlanNode input, WindowShape shape, int timeColumn, List<Integer> sessionKeys, SqlSpan span)
    implements Extension {
  static List<Field> windowFields(PlanNode input, int timeColumn) {
    SqlType bound = SqlType.timestamp(3).notNull();
    SqlType time = SqlType.of(input.fields().get(timeColumn).type().kind(), 3).notNull();
    return List.of(
        new Field("window_start", bound),
        new Field("window_end", bound),
        new Field("window_time", time));
  }

  @Override
  public List<Field> fields() {
    return followedBy(windowFields(input, timeColumn));
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(List.of(timeColumn)).columns(sessionKeys).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new WindowAssign(input, shape, to.index(timeColumn), to.indexes(sessionKeys), span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.windowAssign(this);
  }
}
