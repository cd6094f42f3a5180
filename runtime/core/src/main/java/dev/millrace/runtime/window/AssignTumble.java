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
    Tumbler window = new Tumbler(shape, outputTypes.get(timeColumn), context.zone());
    int first = outputTypes.size() - 3;
    return input -> {
      Batch batch = pool.take().extend(input, first);
      long[] times = input.columns[timeColumn].words;
      for (int row = 0; row < batch.size; row++) {
        window.moveTo(times[row]);
        batch.columns[first].words[row] = window.start;
        batch.columns[first + 1].words[row] = window.end;
        batch.columns[first + 2].words[row] = window.time;
      }
      return batch;
    };
  }
}
