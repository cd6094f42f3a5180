package dev.millrace.runtime.join;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left row with the version of the right row that held at its time. A left row waits
 * until the watermark has reached that time; a version is kept until the watermark has reached the
 * next. The keys are the right input's primary key, and each input's {@link Extent} is its time.
 */
public record TemporalJoin(JoinShape shape) implements OperatorSpec {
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
    return new Instance(shape, context);
  }

  private static final class Instance implements Operator {
    private final JoinShape shape;
    private final OperatorContext context;
    private final KeyedTable table;
    private final EarliestTimer timer;
    private final JoinOutput output;
    private final OrderedList waiting;

    /** By time. One without a payload is a deletion. */
    private final OrderedList versions;

    private final RowCodec[] codecs = new RowCodec[2];
    private final KeyCodec[] required = new KeyCodec[2];
    private final OrderKey order = new OrderKey();
    private final SliceBuilder scratch = new SliceBuilder();

    Instance(JoinShape shape, OperatorContext context) {
      this.shape = shape;
      this.context = context;
      EntryShape entry = new EntryShape();
      int waitingField = entry.list();
      int versionsField = entry.list();
      int timerField = entry.word();
      table = context.state().table(entry);
      waiting = table.list(waitingField);
      versions = table.list(versionsField);
      timer = new EarliestTimer(table, timerField, context.state().timers());
      output = new JoinOutput(shape, context.output());
      Arrays.setAll(codecs, input -> new RowCodec(shape.input(input).types()));
      Arrays.setAll(required, input -> new KeyCodec(shape.input(input).required()));
    }

    @Override
    public int process(Rows rows, int from, int to) {
      long[] times = rows.batch.columns[shape.input(rows.input).extent().endColumn()].words;
      int at = from;
      do {
        int row = rows.indexes[at];
        boolean canMatch = !required[rows.input].hasNull(rows.batch, row);
        if (rows.input == JoinShape.RIGHT) {
          if (canMatch && rows.batch.kinds[row] != Kinds.UPDATE_BEFORE) {
            addVersion(rows, row, times[row]);
          }
        } else if (canMatch) {
          addWaiting(rows, row, times[row]);
        } else if (shape.type().keepsLeft()) {
          Slice tuple = codecs[JoinShape.LEFT].encodeInto(rows.batch, row, scratch);
          output.add(Kinds.INSERT, row, JoinShape.LEFT, tuple, null);
        }
      } while (++at < to && !output.isFull());
      return at;
    }

    private void addWaiting(Rows rows, int row, long time) {
      if (time < context.watermark() && !shape.type().keepsLeft()) {
        long known = table.find(rows.keys, row);
        if (known == KeyedTable.NONE || versionAt(known, time) == null) {
          context.late(rows, row);
          return;
        }
      }
      long entry = table.open(rows.keys, row);
      insert(waiting.of(entry), rows, row, time);
      timer.wakeBy(entry, time, rows.ordinal(row));
    }

    private void addVersion(Rows rows, int row, long time) {
      long entry = table.open(rows.keys, row);
      int index = versions.of(entry).countBefore(order.set(time));
      if (index < versions.size() && versions.moveTo(index).prefix() == time) {
        versions.remove(index);
      }
      if (rows.batch.kinds[row] == Kinds.DELETE) {
        versions.insert(order, 0);
      } else {
        insert(versions, rows, row, time);
      }
      long obsolete = firstObsoleteAt();
      if (obsolete != Marks.END) {
        timer.wakeBy(entry, obsolete, rows.ordinal(row));
      }
    }

    private void insert(OrderedList list, Rows rows, int row, long time) {
      RowCodec codec = codecs[rows.input];
      list.insert(order.set(time), codec.length(rows.batch, row));
      codec.encode(rows.batch, row, list.payload());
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
      waiting.of(entry);
      while (!waiting.isEmpty() && waiting.moveTo(0).prefix() <= time) {
        if (output.isFull()) {
          return false;
        }
        Slice version = versionAt(entry, waiting.prefix());
        if (version != null || shape.type().keepsLeft()) {
          output.add(Kinds.INSERT, JoinOutput.TIMER, JoinShape.LEFT, waiting.payload(), version);
        }
        waiting.remove(0);
      }
      versions.of(entry);
      while (firstObsoleteAt() <= time) {
        versions.remove(0);
      }
      if (waiting.isEmpty() && versions.isEmpty()) {
        table.remove(entry);
      } else {
        long next = waiting.isEmpty() ? Marks.END : waiting.prefix();
        timer.renew(entry, Math.min(next, firstObsoleteAt()), ordinal);
      }
      return true;
    }

    private @Nullable Slice versionAt(long entry, long time) {
      int count = versions.of(entry).countUpTo(order.set(time));
      Slice version = count == 0 ? null : versions.moveTo(count - 1).payload();
      return version == null || version.length == 0 ? null : version;
    }

    /** The watermark from which the oldest version tells nothing, or the end if none is known. */
    private long firstObsoleteAt() {
      if (!versions.isEmpty() && versions.moveTo(0).payload().length == 0) {
        return versions.prefix();
      }
      return versions.size() > 1 ? versions.moveTo(1).prefix() : Marks.END;
    }
  }
}
