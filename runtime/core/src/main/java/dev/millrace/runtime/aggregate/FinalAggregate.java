package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.TimerQueue;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * GROUP BY in batch mode: gives each group once, at the end of the input, in the order of their
 * first rows. Without keys there is one group, even if there are no rows.
 */
public record FinalAggregate(Aggregation aggregation) implements OperatorSpec {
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
    return new Instance(aggregation, context);
  }

  private static final class Instance implements Operator {
    private final Groups groups;
    private final TimerQueue timers;
    private final Output output;
    private final KeyCodec codec;
    private final boolean global;
    private final Key key = new Key();

    Instance(Aggregation aggregation, OperatorContext context) {
      groups = new Groups(aggregation, context.state());
      timers = context.state().timers();
      output = context.output();
      codec = new KeyCodec(aggregation.keys());
      global = aggregation.keys().isEmpty();
    }

    @Override
    public int process(Rows rows, int from, int to) {
      long[] entries = groups.open(rows, from, to);
      for (int i = from; i < to; i++) {
        if (groups.table.get(entries[i], groups.spareField) == 0) {
          groups.table.set(entries[i], groups.spareField, 1);
          int row = rows.indexes[i];
          timers.add(Marks.END, rows.ordinal(row), rows.keys.get(row, key));
        }
      }
      groups.kernel.accumulate(rows.batch, rows.indexes, entries, from, to);
      return to;
    }

    @Override
    public void advanced(long watermark) {
      if (global && timers.isEmpty()) {
        timers.add(Marks.END, 0, key.clear(0));
      }
    }

    @Override
    public boolean onTimer(Key group, long time, long ordinal) {
      long entry = groups.table.open(group);
      if (global || !groups.isEmpty(entry)) {
        int row = output.addForTimer(Kinds.INSERT);
        codec.decode(group, 0, output.batch(), 0, row);
        groups.kernel.write(entry, output.batch().columns, row);
      }
      groups.remove(entry);
      return true;
    }
  }
}
