package dev.millrace.runtime.join;

import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.window.Closing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join whose keys close: with their window, or in batch mode at the end of the input. Matches are
 * given as they are found, and rows without one when their key closes, so nothing is retracted.
 *
 * @param residual see {@link Candidates}
 */
public record ClosingJoin(JoinShape shape, @Nullable Transform residual, Closing closing)
    implements OperatorSpec {
  @Override
  public List<SqlType> outputTypes() {
    return shape.outputTypes();
  }

  @Override
  public List<Integer> keys(int input) {
    return shape.input(input).keys();
  }

  @Override
  public Operator open(OperatorContext context) {
    boolean windowed = !closing.endColumns().isEmpty();
    if (windowed || shape.type().keepsLeft() || shape.type().keepsRight()) {
      return new Instance(this, context);
    }
    return new Pairing(shape, residual, ChangelogMode.APPEND, false, context) {};
  }

  /** The timer field is zero until a timer is set, and then one more than the rows closed. */
  private static final class Instance extends Pairing {
    private final Closing.Clock clock;
    private final Key key = new Key();

    Instance(ClosingJoin spec, OperatorContext context) {
      super(spec.shape, spec.residual, ChangelogMode.APPEND, true, context);
      clock = spec.closing.open(context);
    }

    @Override
    boolean isLate(Rows rows, int row) {
      return clock.timeOf(rows, row) <= context.watermark();
    }

    @Override
    void stored(Rows rows, int row, long entry) {
      if (table.get(entry, timerField) == 0) {
        table.set(entry, timerField, 1);
        Key closed = rows.keys.get(row, key);
        context.state().timers().add(clock.timeOf(rows, row), rows.ordinal(row), closed);
      }
    }

    @Override
    public long wakeAt(long watermark) {
      return clock.wakeAt(watermark);
    }

    @Override
    public boolean onTimer(Key closed, long time, long ordinal) {
      long entry = table.open(closed);
      long done = table.get(entry, timerField) - 1;
      long before = 0;
      for (int input = 0; input < sides.length; input++) {
        int size = keepsUnmatched(input) ? sides[input].of(entry).size() : 0;
        for (; done < before + size; done++) {
          if (output.isFull()) {
            table.set(entry, timerField, done + 1);
            return false;
          }
          sides[input].moveTo((int) (done - before));
          padIfUnmatched(input);
        }
        before += size;
      }
      table.remove(entry);
      return true;
    }
  }
}
