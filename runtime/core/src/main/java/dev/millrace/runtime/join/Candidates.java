package dev.millrace.runtime.join;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.job.Transformer;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of pairs that may match: each is a row of the input batch and an index among the other
 * side's stored rows. The residual condition tests them all in one call.
 */
final class Candidates {
  static final int CAPACITY = 1024;

  final int[] rows = new int[CAPACITY];
  final int[] indexes = new int[CAPACITY];
  int size;

  private final @Nullable Transformer residual;
  private final int[][] tested = new int[2][];

  /** The left input's tested columns, and then the right one's. */
  private final Batch pairs;

  private int probing;

  /**
   * @param residual gives one BOOLEAN for each row of the tested columns
   */
  Candidates(JoinShape shape, @Nullable Transform residual, JobContext job) {
    this.residual = residual == null ? null : residual.open(job);
    List<SqlType> types = new ArrayList<>();
    for (int input = 0; input < tested.length; input++) {
      JoinInput side = shape.input(input);
      tested[input] = side.tested().stream().mapToInt(Integer::intValue).toArray();
      side.tested().forEach(column -> types.add(side.types().get(column)));
    }
    pairs = new Batch(types);
    pairs.reserve(CAPACITY);
  }

  /** Begins again, for rows of this input. */
  void clear(int input) {
    probing = input;
    size = 0;
  }

  /** Adds the stored rows in a range of indexes, for which there must be room. */
  void add(int row, StoredRows stored, int from, int to) {
    int[] columns = tested[1 - probing];
    int first = firstColumn(1 - probing);
    for (int index = from; index < to; index++) {
      if (columns.length > 0) {
        Slice tuple = stored.moveTo(index).tuple();
        for (int i = 0; i < columns.length; i++) {
          RowCodec.decode(tuple, columns[i], pairs.columns[first + i], size);
        }
      }
      rows[size] = row;
      indexes[size++] = index;
    }
  }

  /** Leaves only the pairs that match, in their order. */
  void test(Batch input) {
    if (residual == null || size == 0) {
      return;
    }
    int[] columns = tested[probing];
    for (int i = 0; i < columns.length; i++) {
      pairs.columns[firstColumn(probing) + i].gather(input.columns[columns[i]], rows, size);
    }
    pairs.size = size;
    Batch verdicts = residual.apply(pairs);
    long[] passes = verdicts.columns[0].words;
    int passed = 0;
    for (int i = 0; i < size; i++) {
      rows[passed] = rows[i];
      indexes[passed] = indexes[i];
      passed += (int) passes[i];
    }
    size = passed;
    verdicts.release();
    for (Column column : pairs.columns) {
      column.clear();
    }
  }

  private int firstColumn(int input) {
    return input == JoinShape.LEFT ? 0 : tested[JoinShape.LEFT].length;
  }
}
