package dev.millrace.runtime.window;

import dev.millrace.runtime.aggregate.AggregateSpec;
import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;

/**
 * GROUP BY a window: gives each group once, when its window closes, with the window's start, end
 * and time after the results. A session's keys are the group's, and its input only appends.
 */
public record WindowedAggregate(Aggregation aggregation, WindowShape shape, int timeColumn)
    implements AggregateSpec {
  /** Whether the kernel must be able to merge groups. */
  public static boolean merges(WindowShape shape) {
    return shape.kind() == WindowShape.Kind.SESSION || shape.size() != shape.step();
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
