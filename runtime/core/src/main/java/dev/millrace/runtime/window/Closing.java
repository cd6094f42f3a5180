package dev.millrace.runtime.window;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * When all the rows of a key have come, for an operator that gives each result once: at the end of
 * the input, or when the window that is part of the key closes.
 *
 * @param clockType the type of the time attribute that the windows were cut from
 * @param endColumns for each input, the column of its window's end; none for the end of the input
 */
public record Closing(SqlType clockType, List<Integer> endColumns) {
  public static final Closing AT_END = new Closing(SqlType.timestamp(3), List.of());

  /** One partition's view. */
  public Clock open(OperatorContext context) {
    return new Clock(this, context);
  }

  /** Tells the closing time of rows. */
  public static final class Clock {
    private final int[] endColumns;
    private final WindowClock clock;
    private long lastEnd = Long.MIN_VALUE;
    private long lastTime;

    private Clock(Closing closing, OperatorContext context) {
      endColumns = closing.endColumns.stream().mapToInt(Integer::intValue).toArray();
      clock = new WindowClock(closing.clockType, context.job().zone());
    }

    /**
     * The time for the timer of a row's key. The row is late unless this is after the watermark.
     */
    public long timeOf(Rows rows, int row) {
      if (endColumns.length == 0) {
        return Marks.END;
      }
      long end = rows.batch.columns[endColumns[rows.input]].words[row];
      if (end != lastEnd) {
        lastEnd = end;
        lastTime = clock.lastTimeBefore(end);
      }
      return lastTime;
    }

    /** For {@link Operator#wakeAt}. */
    public long wakeAt(long watermark) {
      return endColumns.length == 0 ? Marks.END : Marks.after(watermark);
    }
  }
}
