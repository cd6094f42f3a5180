package dev.millrace.runtime.batch;

import java.util.Arrays;

/**
 * The watermarks among a batch's rows, in rising order. A mark at row {@code r} takes effect after
 * row {@code r - 1} and before row {@code r}, so {@code r} may equal the batch's size.
 */
public final class Marks {
  /** The watermark before the first one. */
  public static final long NONE = Long.MIN_VALUE;

  /** The watermark that ends the input. */
  public static final long END = Long.MAX_VALUE;

  public int[] rows = new int[4];

  /** Microseconds, as the time attribute counts them. */
  public long[] times = new long[4];

  public int count;

  /** The least watermark that is later than this one, for an operator that must see them all. */
  public static long after(long watermark) {
    return watermark == END ? END : watermark + 1;
  }

  public void add(int row, long time) {
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, count * 2);
      times = Arrays.copyOf(times, count * 2);
    }
    rows[count] = row;
    times[count++] = time;
  }

  /** Takes the marks of a batch with the same rows. */
  public void copyFrom(Marks source) {
    if (rows.length < source.count) {
      rows = new int[source.rows.length];
      times = new long[source.rows.length];
    }
    count = source.count;
    System.arraycopy(source.rows, 0, rows, 0, count);
    System.arraycopy(source.times, 0, times, 0, count);
  }

  /** Takes the marks of a batch whose row {@code origins[i]} gave row {@code i} of this one. */
  public void copyFrom(Marks source, int[] origins, int size) {
    copyFrom(source);
    int row = 0;
    for (int i = 0; i < count; i++) {
      while (row < size && origins[row] < rows[i]) {
        row++;
      }
      rows[i] = row;
    }
  }
}
