package dev.millrace.runtime.changelog;

import dev.millrace.MillraceException;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.TimerQueue;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * In batch mode, adds a table's changes up, and gives the rows that are left at the end.
 *
 * @param key the primary key, whose last change counts; without one, equal rows are counted
 */
public record FinalRows(String table, List<SqlType> outputTypes, List<Integer> key)
    implements OperatorSpec {
  @Override
  public List<Integer> keys(int input) {
    return key.isEmpty() ? IntStream.range(0, outputTypes.size()).boxed().toList() : key;
  }

  @Override
  public Operator open(OperatorContext context) {
    return new Instance(this, context);
  }

  private static final class Instance implements Operator {
    private final FinalRows spec;
    private final boolean keyed;
    private final RowCodec codec;
    private final Output output;
    private final KeyedTable table;
    private final TimerQueue timers;
    private final int countField;
    private final int rowField;
    private final int tupleColumn;
    private final Key key = new Key();
    private final Slice view = new Slice();
    private long[] entries = new long[0];

    Instance(FinalRows spec, OperatorContext context) {
      this.spec = spec;
      keyed = !spec.key().isEmpty();
      codec = new RowCodec(spec.outputTypes());
      output = context.output();
      tupleColumn = output.spreadTuple(codec, 0);
      EntryShape shape = new EntryShape();
      countField = shape.word();
      rowField = shape.blob();
      table = context.state().table(shape);
      timers = context.state().timers();
    }

    @Override
    public int process(Rows rows, int from, int to) {
      if (entries.length < to) {
        entries = new long[Math.max(to, 2 * entries.length)];
      }
      table.openAll(rows.keys, rows.indexes, from, to, entries);
      for (int i = from; i < to; i++) {
        long entry = entries[i];
        int row = rows.indexes[i];
        boolean adds = !Kinds.retracts(rows.batch.kinds[row]);
        boolean isNew = table.blob(entry, rowField, view) == null;
        if (isNew) {
          timers.add(Marks.END, rows.ordinal(row), rows.keys.get(row, key));
        }
        if (isNew || (keyed && adds)) {
          codec.encode(
              rows.batch, row, table.newBlob(entry, rowField, codec.length(rows.batch, row), view));
        }
        long counted = table.get(entry, countField) + (adds ? 1 : -1);
        table.set(entry, countField, keyed ? (adds ? 1 : 0) : counted);
      }
      return to;
    }

    @Override
    public boolean onTimer(Key due, long time, long ordinal) {
      long entry = table.open(due);
      Slice tuple = Objects.requireNonNull(table.blob(entry, rowField, view));
      long count = table.get(entry, countField);
      if (count < 0) {
        throw new MillraceException(
            "the changes of `"
                + spec.table()
                + "` remove a row that they never added: "
                + StoredRows.text(tuple, spec.outputTypes())
                + "\n  fix: begin the changes with a snapshot, or declare the table's PRIMARY KEY");
      }
      for (; count > 0; count--) {
        if (output.isFull()) {
          table.set(entry, countField, count);
          return false;
        }
        int row = output.addForTimer(Kinds.INSERT);
        output.column(tupleColumn).setSlice(row, tuple);
      }
      table.remove(entry);
      return true;
    }
  }
}
