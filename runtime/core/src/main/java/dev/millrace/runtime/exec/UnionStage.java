package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on the rows of several inputs, without copying them, under the least watermark. */
final class UnionStage implements Stage, Task {
  final Outlet outlet;
  final InputSequencer inputs;
  private final BatchPool pool;
  private final int width;
  private final Step step = new Step(0);
  private boolean busy;

  UnionStage(JobContext context, List<Outlet> inputs, List<SqlType> types) {
    this.outlet = new Outlet(context.tuning(), this::oldestTick);
    this.inputs = new InputSequencer(inputs);
    this.pool = context.pool(types);
    this.width = types.size();
  }

  @Override
  public @Nullable Task poll(int worker, Effort effort) {
    int input = busy ? -1 : inputs.nextInput();
    if (input < 0 || !(effort == Effort.FORCED || outlet.hasRoom())) {
      return null;
    }
    inputs.take(input, step);
    busy = true;
    return this;
  }

  @Override
  public void run(int worker) {} // too little to leave the lock for

  @Override
  public void complete() {
    Batch rows = step.batch();
    Batch batch = pool.take().extend(rows, rows.size == 0 ? 0 : width);
    batch.marks.copyFrom(step.marks);
    step.end();
    busy = false;
    outlet.emit(batch, step.tick);
  }

  @Override
  public boolean isDrained() {
    return !busy && inputs.isEmpty();
  }

  private long oldestTick() {
    return busy ? step.tick : inputs.oldestTick();
  }
}
