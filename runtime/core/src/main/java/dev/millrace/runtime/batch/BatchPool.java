package dev.millrace.runtime.batch;

import dev.millrace.runtime.type.SqlType;
import java.util.ArrayDeque;
import java.util.List;

/** Recycles the batches of one row type, so that a running job allocates none. Thread-safe. */
public final class BatchPool {
  private final List<SqlType> types;
  private final boolean poisons;
  private final ArrayDeque<Batch> free = new ArrayDeque<>();

  /** With {@code poisons}, recycled memory is overwritten, which exposes whoever still reads it. */
  public BatchPool(List<SqlType> types, boolean poisons) {
    this.types = List.copyOf(types);
    this.poisons = poisons;
  }

  /** An empty batch, which the caller must {@linkplain Batch#release release} or hand on. */
  public Batch take() {
    Batch batch;
    synchronized (free) {
      batch = free.pollLast();
    }
    if (batch == null) {
      batch = new Batch(types, this);
    }
    batch.retain();
    return batch;
  }

  void put(Batch batch) {
    if (poisons) {
      batch.poison();
    }
    synchronized (free) {
      free.addLast(batch);
    }
  }
}
