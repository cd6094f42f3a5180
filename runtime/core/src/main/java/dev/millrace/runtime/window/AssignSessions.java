package dev.millrace.runtime.window;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.Hashes;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.List;

/**
 * SESSION as a plain table function: keeps each key's rows in time order, and gives a session's
 * rows, with its bounds, when it closes. Until then a row may be retracted, which can split it.
 *
 * <p>A key has one timer, a gap after its <i>reach</i>: a time up to which its first session is
 * known to run. When that is due, the reach moves on or the session closes.
 */
public record AssignSessions(
    List<SqlType> outputTypes,
    long gap,
    int timeColumn,
    List<Integer> sessionKeys,
    boolean inputUpdates)
    implements OperatorSpec {
  @Override
  public List<Integer> keys(int input) {
    return sessionKeys;
  }

  @Override
  public Operator open(OperatorContext context) {
    return new Instance(this, context);
  }

  private static final class Instance implements Operator {
    private final AssignSessions spec;
    private final OperatorContext context;
    private final long gap;
    private final WindowClock clock;
    private final Output output;
    private final RowCodec codec;
    private final int firstBound;
    private final int tupleColumn;

    private final KeyedTable table;
    private final int startField;
    private final int reachField;
    private final int dueField;
    private final OrderedList kept;

    private final OrderKey order = new OrderKey();
    private final SliceBuilder tuple = new SliceBuilder();
    private final Key rowKey = new Key();

    Instance(AssignSessions spec, OperatorContext context) {
      this.spec = spec;
      this.context = context;
      gap = spec.gap;
      clock = Bounds.clock(spec.outputTypes, context.job());
      output = context.output();
      firstBound = Bounds.firstColumn(spec.outputTypes);
      codec = new RowCodec(spec.outputTypes.subList(0, firstBound));
      tupleColumn = output.spreadTuple(codec, 0);
      EntryShape shape = new EntryShape();
      startField = shape.word();
      reachField = shape.word();
      dueField = shape.word();
      int listField = shape.list();
      table = context.state().table(shape);
      kept = table.list(listField);
    }

    @Override
    public int process(Rows rows, int from, int to) {
      long[] times = rows.batch.columns[spec.timeColumn].words;
      for (int i = from; i < to; i++) {
        int row = rows.indexes[i];
        long wall = clock.toWallMillisecond(times[row]);
        long entry = table.open(rows.keys, row);
        kept.of(entry);
        codec.encodeInto(rows.batch, row, tuple);
        order.set(wall);
        if (spec.inputUpdates) {
          order.add(Hashes.frozen(tuple));
        }
        boolean counted =
            Kinds.retracts(rows.batch.kinds[row])
                ? retract(entry, wall, rows, row)
                : add(entry, wall, rows, row);
        if (!counted) {
          context.late(rows, row);
        }
        if (kept.isEmpty()) {
          table.remove(entry);
        }
      }
      return to;
    }

    @Override
    public long wakeAt(long watermark) {
      return Marks.after(watermark);
    }

    @Override
    public boolean onTimer(Key key, long time, long ordinal) {
      long entry = table.find(key);
      if (entry == KeyedTable.NONE || table.get(entry, dueField) != time) {
        return true;
      }
      long reach = table.get(entry, reachField);
      int count = kept.of(entry).countBefore(order.set(reach + gap + 1));
      if (timeAt(count - 1) > reach) {
        return goOn(entry, kept.prefix(), key, time, ordinal);
      }
      long start = table.get(entry, startField);
      long closing = clock.lastTimeBefore(reach + gap);
      for (; count > 0; count--) {
        if (output.isFull()) {
          return false;
        }
        int row = output.addForTimer(Kinds.INSERT);
        output.column(tupleColumn).setSlice(row, kept.moveTo(0).payload());
        Bounds.write(output.batch().columns, firstBound, row, start, reach + gap, closing);
        kept.remove(0);
      }
      if (kept.isEmpty()) {
        table.remove(entry);
        return true;
      }
      table.set(entry, startField, timeAt(0));
      return goOn(entry, kept.prefix(), key, time, ordinal);
    }

    private boolean add(long entry, long wall, Rows rows, int row) {
      if (kept.isEmpty() || wall + gap < table.get(entry, startField)) {
        if (clock.lastTimeBefore(wall + gap) <= context.watermark()) {
          return false;
        }
        arm(entry, wall, rows, row);
      }
      if (kept.insert(order, tuple) == 0) {
        table.set(entry, startField, wall);
      }
      return true;
    }

    private boolean retract(long entry, long wall, Rows rows, int row) {
      int index = indexOfTuple();
      if (index < 0) {
        return false;
      }
      kept.remove(index);
      long reach = table.get(entry, reachField);
      if (kept.isEmpty() || wall > reach) {
        return true;
      }
      long next = index < kept.size() ? timeAt(index) : Long.MAX_VALUE;
      if (index == 0) {
        table.set(entry, startField, next);
        if (next > reach) {
          arm(entry, next, rows, row);
        }
      } else if (next > Math.min(reach, timeAt(index - 1) + gap)) {
        arm(entry, kept.prefix(), rows, row);
      }
      return true;
    }

    private int indexOfTuple() {
      for (int i = kept.countBefore(order);
          i < kept.size() && kept.moveTo(i).compareTo(order) == 0;
          i++) {
        if (kept.payload().sameBytes(tuple)) {
          return i;
        }
      }
      return -1;
    }

    /** A session that a retraction has cut short may be overdue, and closes at the next chance. */
    private void arm(long entry, long reach, Rows rows, int row) {
      long due = Math.max(clock.lastTimeBefore(reach + gap), Marks.after(context.watermark()));
      table.set(entry, reachField, reach);
      table.set(entry, dueField, due);
      context.state().timers().add(due, rows.ordinal(row), rows.keys.get(row, rowKey));
    }

    /** Moves the reach on, and returns whether the timer at hand is done. */
    private boolean goOn(long entry, long reach, Key key, long time, long ordinal) {
      table.set(entry, reachField, reach);
      long due = clock.lastTimeBefore(reach + gap);
      if (due > time) {
        table.set(entry, dueField, due);
        context.state().timers().add(due, ordinal, key);
      }
      return due > time;
    }

    private long timeAt(int index) {
      return kept.moveTo(index).prefix();
    }
  }
}
