package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Hashes;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.key.Keys;
import dev.millrace.runtime.operator.Rows;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One input batch of an operator stage, with its keys and each partition's rows. Reused. */
final class Step {
  /** Up to here, a pass for each partition beats one pass that counts in memory. */
  private static final int FEW_PARTITIONS = 2;

  /** The operator's watermarks among the rows: the least over its inputs. */
  final Marks marks = new Marks();

  final Keys keys = new Keys();
  final int[] counts;
  private final int[][] indexes;
  private @Nullable Batch batch;

  int input;
  long tick;
  long firstOrdinal;

  /** Counts the stage's steps. */
  long number;

  boolean routed;

  Step(int partitions) {
    counts = new int[partitions];
    indexes = new int[partitions][0];
  }

  Batch batch() {
    return Objects.requireNonNull(batch);
  }

  void begin(Batch batch) {
    this.batch = batch;
    routed = false;
    marks.count = 0;
  }

  void end() {
    batch().release();
    batch = null;
  }

  Rows rows(int partition) {
    return new Rows(input, batch(), keys, indexes[partition], firstOrdinal);
  }

  void route(KeyCodec codec) {
    int size = batch().size;
    codec.encode(batch(), keys);
    int partitions = counts.length;
    if (indexes[0].length < size) {
      Arrays.setAll(indexes, partition -> new int[size + size / 4]);
    }
    if (partitions <= FEW_PARTITIONS) {
      Arrays.setAll(counts, partition -> select(partition, size));
      return;
    }
    Arrays.fill(counts, 0);
    for (int row = 0; row < size; row++) {
      int partition = Hashes.partition(keys.group(row), partitions);
      indexes[partition][counts[partition]++] = row;
    }
  }

  private int select(int partition, int size) {
    int[] selected = indexes[partition];
    int partitions = counts.length;
    int count = 0;
    for (int row = 0; row < size; row++) {
      selected[count] = row;
      count += ((Hashes.partition(keys.group(row), partitions) ^ partition) - 1) >>> 31;
    }
    return count;
  }
}
