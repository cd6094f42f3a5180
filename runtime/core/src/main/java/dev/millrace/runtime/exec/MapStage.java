package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.job.Tuning;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Applies stateless transforms to several batches at once, and emits the results in order. */
final class MapStage implements Stage {
  final Transforms transforms;
  final Outlet outlet;
  private final Edge input;
  private final ArrayDeque<Work> begun = new ArrayDeque<>();
  private final int limit;

  MapStage(Tuning tuning, Outlet input) {
    this.transforms = new Transforms(tuning);
    this.outlet = new Outlet(tuning, this::oldestTick);
    this.input = new Edge(input);
    this.limit = Stage.queueLimit(tuning);
  }

  @Override
  public @Nullable Task poll(int worker, Effort effort) {
    if (input.parcels.isEmpty()
        || begun.size() >= limit
        || !(effort == Effort.FORCED || outlet.hasRoom())) {
      return null;
    }
    Work work = new Work(input.parcels.removeFirst());
    begun.addLast(work);
    return work;
  }

  @Override
  public boolean isDrained() {
    return input.parcels.isEmpty() && begun.isEmpty();
  }

  private long oldestTick() {
    return begun.isEmpty() ? input.oldestTick() : begun.getFirst().tick;
  }

  private final class Work implements Task {
    final long tick;
    Batch batch;
    boolean done;

    Work(Parcel parcel) {
      tick = parcel.tick();
      batch = parcel.batch();
    }

    @Override
    public void run(int worker) {
      batch = transforms.apply(worker, batch);
    }

    @Override
    public void complete() {
      done = true;
      while (!begun.isEmpty() && begun.getFirst().done) {
        Work first = begun.removeFirst();
        outlet.emit(first.batch, first.tick);
      }
    }
  }
}
