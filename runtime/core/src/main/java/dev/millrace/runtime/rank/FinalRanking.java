package dev.millrace.runtime.rank;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.TimerQueue;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * Top-N and ORDER BY in batch mode: gives each key's wanted rows in order, at the end of the input.
 */
public record FinalRanking(Ranking ranking) implements OperatorSpec {
  @Override
  public List<SqlType> outputTypes() {
    return ranking.outputTypes();
  }

  @Override
  public List<Integer> keys(int input) {
    return ranking.keys();
  }

  @Override
  public Operator open(OperatorContext context) {
    return new Instance(ranking, context);
  }

  private static final class Instance implements Operator {
    private final RankedRows ranked;
    private final TimerQueue timers;
    private final Output output;
    private final Key key = new Key();

    Instance(Ranking ranking, OperatorContext context) {
      ranked = new RankedRows(ranking, false, context);
      timers = context.state().timers();
      output = context.output();
    }

    @Override
    public int process(Rows rows, int from, int to) {
      long[] entries = ranked.open(rows, from, to);
      for (int i = from; i < to; i++) {
        int row = rows.indexes[i];
        if (ranked.of(entries[i]).list.isEmpty()) {
          timers.add(Marks.END, rows.ordinal(row), rows.keys.get(row, key));
        }
        ranked.insert(rows, row);
        ranked.trim();
      }
      return to;
    }

    @Override
    public boolean onTimer(Key group, long time, long ordinal) {
      long entry = ranked.table.open(group);
      int size = ranked.of(entry).list.size();
      int index = Math.max(ranked.first, (int) ranked.table.get(entry, ranked.spareField));
      for (; index < size; index++) {
        if (output.isFull()) {
          ranked.table.set(entry, ranked.spareField, index);
          return false;
        }
        ranked.write(index, index, output.addForTimer(Kinds.INSERT));
      }
      ranked.table.remove(entry);
      return true;
    }
  }
}
