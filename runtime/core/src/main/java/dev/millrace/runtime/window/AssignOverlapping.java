package dev.millrace.runtime.window;

import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * HOP and CUMULATE as plain table functions: repeats each row for every window that holds it, with
 * that window's bounds. It is an operator so that it can pause among the windows of one row.
 */
public record AssignOverlapping(List<SqlType> outputTypes, WindowShape shape, int timeColumn)
    implements OperatorSpec {
  @Override
  public List<Integer> keys(int input) {
    return List.of();
  }

  @Override
  public Operator open(OperatorContext context) {
    int firstBound = Bounds.firstColumn(outputTypes);
    WindowClock clock = Bounds.clock(outputTypes, context.job());
    Output output = context.output();
    output.repeatInputs(IntStream.range(0, firstBound).boxed().toList());
    boolean latestFirst = shape.kind() == WindowShape.Kind.HOP;
    return new Operator() {
      /** How far the windows of the row at hand have been given. Zero between batches. */
      private long done;

      @Override
      public int process(Rows rows, int from, int to) {
        long[] times = rows.batch.columns[timeColumn].words;
        for (int i = from; i < to; i++) {
          int row = rows.indexes[i];
          long wall = clock.toWall(times[row]);
          long first = shape.firstEnd(wall);
          long last = shape.lastEnd(wall);
          for (; done <= last - first; done += shape.step()) {
            if (output.isFull()) {
              return i;
            }
            long end = latestFirst ? last - done : first + done;
            int target = output.add(rows.batch.kinds[row], row);
            Bounds.write(
                output.batch().columns,
                firstBound,
                target,
                shape.startOf(end),
                end,
                clock.lastTimeBefore(end));
          }
          done = 0;
        }
        return to;
      }
    };
  }
}
