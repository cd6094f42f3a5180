package dev.millrace.runtime.window;

import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.aggregate.Groups;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * GROUP BY a tumbling window: gives each group once, when its window closes. The window's start,
 * end and time follow the results. A group's key begins with its window's end.
 */
public record TumbleAggregate(Aggregation aggregation, WindowShape shape, int timeColumn)
    implements OperatorSpec {
  @Override
  public List<SqlType> outputTypes() {
    return aggregation.outputTypes();
  }

  @Override
  public List<Integer> keys(int input) {
    return aggregation.keys();
  }

  @Override
  public Operator open(OperatorContext context) {
    return new Instance(this, context);
  }

  private static final class Instance implements Operator {
    private final TumbleAggregate spec;
    private final OperatorContext context;
    private final Groups groups;
    private final KeyCodec codec;
    private final Tumbler window;
    private final int startColumn;
    private final Key key = new Key();
    private int[] timely = new int[0];

    Instance(TumbleAggregate spec, OperatorContext context) {
      this.spec = spec;
      this.context = context;
      groups = new Groups(spec.aggregation, context.state());
      codec = new KeyCodec(spec.aggregation.keys());
      startColumn = spec.outputTypes().size() - 3;
      window =
          new Tumbler(spec.shape, spec.outputTypes().get(startColumn + 2), context.job().zone());
    }

    @Override
    public int process(Rows rows, int from, int to) {
      long[] entries = groups.entries(to - from);
      if (timely.length < entries.length) {
        timely = new int[entries.length];
      }
      long[] times = rows.batch.columns[spec.timeColumn].words;
      long watermark = context.watermark();
      int count = 0;
      for (int i = from; i < to; i++) {
        int row = rows.indexes[i];
        window.moveTo(times[row]);
        if (window.time <= watermark) {
          context.late(rows, row);
        } else {
          timely[count] = row;
          entries[count++] = open(rows, row);
        }
      }
      groups.kernel.accumulate(rows.batch, timely, entries, 0, count);
      return to;
    }

    private long open(Rows rows, int row) {
      long entry =
          groups.table.open(rows.keys.addTo(row, key.clear(rows.keys.group(row)).add(window.end)));
      if (groups.table.get(entry, groups.spareField) == 0) {
        groups.table.set(entry, groups.spareField, 1);
        context.state().timers().add(window.time, rows.ordinal(row), key);
      }
      return entry;
    }

    @Override
    public long wakeAt(long watermark) {
      return window.clock.nextClosing(watermark, spec.shape.size(), spec.shape.offset());
    }

    @Override
    public boolean onTimer(Key group, long time, long ordinal) {
      long entry = groups.table.open(group);
      if (!groups.isEmpty(entry)) {
        Output output = context.output();
        int row = output.addForTimer(Kinds.INSERT);
        Column[] columns = output.batch().columns;
        codec.decode(group, 1, output.batch(), 0, row);
        groups.kernel.write(entry, columns, row);
        columns[startColumn].words[row] = group.words[0] - spec.shape.size();
        columns[startColumn + 1].words[row] = group.words[0];
        columns[startColumn + 2].words[row] = time;
      }
      groups.remove(entry);
      return true;
    }
  }
}
