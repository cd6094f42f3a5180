package dev.millrace.runtime.join;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join of rows whose event times lie within a distance of each other. A row is kept until the
 * watermark has passed the latest time that could match it, and only then given as unmatched.
 *
 * <p>The left {@link Extent} is the right times that a row matches, and the right one is a row's
 * own time. A late row still meets the rows that are kept.
 *
 * @param residual see {@link Candidates}
 */
public record IntervalJoin(JoinShape shape, @Nullable Transform residual) implements OperatorSpec {
  @Override
  public List<SqlType> outputTypes() {
    return shape.outputTypes();
  }

  @Override
  public List<Integer> keys(int input) {
    return shape.input(input).keys();
  }

  @Override
  public long outputWatermark(long watermark) {
    Extent bounds = shape.left().extent();
    long longestKept = Math.max(0, Math.max(bounds.endShift(), -bounds.startShift()));
    return Extent.shifted(watermark, -longestKept - 1);
  }

  @Override
  public Operator open(OperatorContext context) {
    return new Instance(this, context);
  }

  private static final class Instance extends Pairing {
    private final EarliestTimer timer;
    private final int[] timeColumns;

    /** For each input, from the end of a row's extent to the watermark that frees the row. */
    private final long[] delays;

    Instance(IntervalJoin spec, OperatorContext context) {
      super(spec.shape, spec.residual, ChangelogMode.APPEND, true, context);
      timer = new EarliestTimer(table, timerField, context.state().timers());
      Extent bounds = spec.shape.left().extent();
      timeColumns = new int[] {bounds.endColumn(), spec.shape.right().extent().endColumn()};
      delays = new long[] {1, 1 - bounds.startShift()};
    }

    @Override
    boolean mayMatchLater(Rows rows, int row) {
      return expiry(rows, row) > context.watermark();
    }

    @Override
    void stored(Rows rows, int row, long entry) {
      timer.wakeBy(entry, expiry(rows, row), rows.ordinal(row));
    }

    @Override
    void missed(Rows rows, int row) {
      if (rows.batch.columns[timeColumns[rows.input]].words[row] < context.watermark()) {
        context.late(rows, row);
      }
    }

    @Override
    public long wakeAt(long watermark) {
      return Marks.after(watermark);
    }

    @Override
    public boolean onTimer(Key key, long time, long ordinal) {
      long entry = timer.entryOf(key, time);
      if (entry == KeyedTable.NONE) {
        return true;
      }
      long next = Marks.END;
      for (int input = 0; input < sides.length; input++) {
        StoredRows side = sides[input].of(entry);
        while (!side.isEmpty()) {
          long expiry = Extent.shifted(side.moveTo(0).end(), delays[input]);
          if (expiry > time) {
            next = Math.min(next, expiry);
            break;
          } else if (output.isFull()) {
            return false;
          }
          padIfUnmatched(input);
          side.removeFirst();
          add(entry, heldField, -1);
        }
      }
      if (table.get(entry, heldField) == 0) {
        table.remove(entry);
      } else {
        timer.renew(entry, next, ordinal);
      }
      return true;
    }

    private long expiry(Rows rows, int row) {
      return Extent.shifted(sides[rows.input].end(rows.batch, row), delays[rows.input]);
    }
  }
}
