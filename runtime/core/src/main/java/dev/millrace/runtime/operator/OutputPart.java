package dev.millrace.runtime.operator;

import dev.millrace.runtime.batch.Batch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A batch of one partition's output, with the cause of each row, by which partitions are merged.
 */
public final class OutputPart {
  /** For each row, the input row behind it, or the complement of the mark that fired its timer. */
  public int[] causes = new int[0];

  /** For a row that a timer caused, the timer's time and ordinal. */
  public long[] times = new long[0];

  public long[] ordinals = new long[0];

  private final ArrayDeque<OutputPart> free;
  private @Nullable Batch batch;

  OutputPart(ArrayDeque<OutputPart> free) {
    this.free = free;
  }

  public Batch batch() {
    return Objects.requireNonNull(batch);
  }

  /** Recycles the causes, and gives the batch to the caller. */
  public Batch unwrap() {
    Batch unwrapped = batch();
    batch = null;
    synchronized (free) {
      free.addLast(this);
    }
    return unwrapped;
  }

  void wrap(Batch batch) {
    this.batch = batch;
  }

  void reserve(int rows) {
    batch().reserve(rows);
    if (rows > causes.length) {
      causes = Arrays.copyOf(causes, Math.max(rows, 2 * causes.length));
    }
  }

  void setTimer(int row, long time, long ordinal) {
    if (times.length < causes.length) {
      times = Arrays.copyOf(times, causes.length);
      ordinals = Arrays.copyOf(ordinals, causes.length);
    }
    times[row] = time;
    ordinals[row] = ordinal;
  }
}
