package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.value.Slice;
import java.util.Arrays;

/**
 * Merges a column of slices by copying, from each partition, the one span of bytes that holds them
 * all. That beats a copy for each row where the values lie close together, or repeat.
 */
final class SliceSpans {
  /** What a copy costs besides its bytes, in bytes. */
  private static final int COPY_COST = 64;

  private final int[] starts;
  private final int[] ends;

  SliceSpans(int partitions) {
    starts = new int[partitions];
    ends = new int[partitions];
  }

  /** Moves the target's ranges, which are still its sources', or declines and returns false. */
  boolean copy(Column[] sources, int[] lanes, Column target, int size) {
    long[] ranges = target.words;
    Arrays.fill(starts, Integer.MAX_VALUE);
    Arrays.fill(ends, 0);
    long oneByOne = (long) size * COPY_COST;
    for (int row = 0; row < size; row++) {
      int lane = lanes[row];
      int offset = Slice.offsetOf(ranges[row]);
      int length = Slice.lengthOf(ranges[row]);
      starts[lane] = Math.min(starts[lane], offset);
      ends[lane] = Math.max(ends[lane], offset + length);
      oneByOne += length;
    }
    long spanned = 0;
    for (int lane = 0; lane < starts.length; lane++) {
      spanned += Math.max(0, ends[lane] - starts[lane]);
    }
    if (spanned > oneByOne) {
      return false;
    }
    long first = ranges[0];
    for (int lane = 0; lane < starts.length; lane++) {
      if (starts[lane] <= ends[lane]) {
        target.setSlice(0, sources[lane].bytes, starts[lane], ends[lane] - starts[lane]);
        starts[lane] = Slice.offsetOf(ranges[0]) - starts[lane];
      }
    }
    ranges[0] = first;
    for (int row = 0; row < size; row++) {
      ranges[row] += (long) starts[lanes[row]] << Integer.SIZE;
    }
    return true;
  }
}
