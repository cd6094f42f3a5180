package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.window.WindowShape;
import java.util.List;
import java.util.stream.Stream;

/**
 * A window table function. Gives the input's columns, and then the window's start, end and time.
 *
 * @param sessionKeys a SESSION's PARTITION BY
 */
public record WindowAssign(
    PlanNode input, WindowShape shape, int timeColumn, List<Integer> sessionKeys, SqlSpan span)
    implements PlanNode {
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
    return Stream.concat(input.fields().stream(), windowFields(input, timeColumn).stream())
        .toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new WindowAssign(inputs.get(0), shape, timeColumn, sessionKeys, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.windowAssign(this);
  }
}
