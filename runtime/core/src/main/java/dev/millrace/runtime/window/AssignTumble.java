package dev.millrace.runtime.window;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.job.Transformer;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** Adds to each row the start, end and time of its tumbling window. No row's time may be NULL. */
public record AssignTumble(List<SqlType> outputTypes, WindowShape shape, int timeColumn)
    implements Transform {
  @Override
  public Transformer open(JobContext context) {
    BatchPool pool = context.pool(outputTypes);
    WindowClock clock = new WindowClock(outputTypes.get(timeColumn), context.zone());
    int first = outputTypes.size() - 3;
    return input -> {
      Batch batch = pool.take().extend(input, first);
      long[] times = input.columns[timeColumn].words;
      long start = 0;
      long end = 0;
      long time = 0;
      for (int row = 0; row < batch.size; row++) {
        long wall = clock.toWall(times[row]);
        if (wall < start || wall >= end) {
          end = shape.firstEnd(wall);
          start = shape.startOf(end);
          time = clock.lastTimeBefore(end);
        }
        Bounds.write(batch.columns, first, row, start, end, time);
      }
      return batch;
    };
  }
}
