package dev.millrace.runtime.window;

import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * GROUP BY a window: gives each group once, when its window closes, with the window's start, end
 * and time after the results. A session's keys are the group's, and its input only appends.
 */
public record WindowedAggregate(Aggregation aggregation, WindowShape shape, int timeColumn)
    implements OperatorSpec {
  /** Whether the kernel must be able to merge groups. */
  public static boolean merges(WindowShape shape) {
    return shape.kind() == WindowShape.Kind.SESSION || shape.size() != shape.step();
  }

  @Override
  public List<SqlType> outputTypes() {
    return aggregation.outputTypes();
  }

  @Override
  public List<Integer> keys(int input) {
    return aggregation.keys();
  }

  @Override
  public Operator open(OperatorContext context) {
    if (!merges(shape)) {
      return new TumblingGroups(this, context);
    }
    return switch (shape.kind()) {
      case SESSION -> new SessionGroups(this, context);
      case CUMULATE -> new CumulatingGroups(this, context);
      case TUMBLE, HOP -> new HoppingGroups(this, context);
    };
  }
}
