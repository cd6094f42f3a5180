package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.operator.OutputPart;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.value.Slice;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows picked from the output of several partitions, and their copying into one batch. */
final class PickedRows {
  int[] lanes = new int[0];
  int[] rows = new int[0];

  private final int width;
  private final Column[] sources;
  private final long[][] words;
  private final Batch[] batches;

  // For each lane, the stretch of its buffer that the picked slices lie in, and how far it moves.
  private final int[] starts;
  private final int[] ends;
  private final long[] shifts;

  PickedRows(int laneCount, int width) {
    this.width = width;
    sources = new Column[laneCount];
    words = new long[laneCount][];
    batches = new Batch[laneCount];
    starts = new int[laneCount];
    ends = new int[laneCount];
    shifts = new long[laneCount];
  }

  void reserve(int count) {
    if (rows.length < count) {
      lanes = new int[Math.max(count, 2 * rows.length)];
      rows = new int[lanes.length];
    }
  }

  /** Fills a batch whose size is set. Slices that lie in the operator's input are left there. */
  void copyTo(Batch batch, @Nullable OutputPart[] parts, Batch input) {
    int size = batch.size;
    batch.reserve(size);
    for (int lane = 0; lane < parts.length; lane++) {
      // A lane without rows is never picked from, so any other may stand in for it.
      batches[lane] = Objects.requireNonNull(parts[parts[lane] == null ? lanes[0] : lane]).batch();
    }
    boolean borrows = false;
    for (int column = 0; column < width; column++) {
      for (int lane = 0; lane < parts.length; lane++) {
        sources[lane] = batches[lane].columns[column];
        words[lane] = sources[lane].words;
      }
      borrows |= copy(batch.columns[column], size, input);
    }
    for (int row = 0; row < size; row++) {
      batch.kinds[row] = batches[lanes[row]].kinds[rows[row]];
    }
    if (borrows) {
      batch.keep(input);
    }
  }

  /** Returns whether the column borrows from the input. */
  private boolean copy(Column target, int size, Batch input) {
    boolean hasNulls = false;
    for (Column source : sources) {
      hasNulls |= source.hasNulls;
    }
    if (hasNulls) {
      for (int row = 0; row < size; row++) {
        target.copy(row, sources[lanes[row]], rows[row]);
      }
      return false;
    }
    gather(target.words, size);
    if (target.layout == Layout.WIDE) {
      Arrays.setAll(words, lane -> sources[lane].lows);
      gather(target.lows, size);
    } else if (target.layout == Layout.SLICE && liesIn(input)) {
      target.borrow(sources[0].bytes);
      return true;
    } else if (target.layout == Layout.SLICE) {
      copySlices(target, size);
    }
    return false;
  }

  private void gather(long[] target, int size) {
    long[][] from = words;
    int[] pickedLanes = lanes;
    int[] pickedRows = rows;
    for (int row = 0; row < size; row++) {
      target[row] = from[pickedLanes[row]][pickedRows[row]];
    }
  }

  private boolean liesIn(Batch input) {
    byte[] buffer = sources[0].bytes;
    for (Column source : sources) {
      if (source.bytes != buffer) {
        return false;
      }
    }
    for (Column column : input.columns) {
      if (column.bytes == buffer) {
        return true;
      }
    }
    return false;
  }

  /** Slices that lie close together, or repeat, move in one piece for each lane. */
  private void copySlices(Column target, int size) {
    long[] ranges = target.words;
    Arrays.fill(starts, Integer.MAX_VALUE);
    Arrays.fill(ends, 0);
    long wanted = 0;
    for (int row = 0; row < size; row++) {
      int offset = Slice.offsetOf(ranges[row]);
      int length = Slice.lengthOf(ranges[row]);
      if (offset < starts[lanes[row]] || offset + length > ends[lanes[row]]) {
        starts[lanes[row]] = Math.min(starts[lanes[row]], offset);
        ends[lanes[row]] = Math.max(ends[lanes[row]], offset + length);
      }
      wanted += length;
    }
    long spanned = 0;
    for (int lane = 0; lane < sources.length; lane++) {
      spanned += Math.max(0, ends[lane] - starts[lane]);
    }
    if (spanned > 2 * wanted) {
      for (int row = 0; row < size; row++) {
        long range = ranges[row];
        target.setSlice(
            row, sources[lanes[row]].bytes, Slice.offsetOf(range), Slice.lengthOf(range));
      }
      return;
    }
    for (int lane = 0; lane < sources.length; lane++) {
      if (ends[lane] >= starts[lane]) {
        int at = target.append(sources[lane].bytes, starts[lane], ends[lane] - starts[lane]);
        shifts[lane] = (long) (at - starts[lane]) << Integer.SIZE;
      }
    }
    for (int row = 0; row < size; row++) {
      ranges[row] += shifts[lanes[row]];
    }
  }
}
