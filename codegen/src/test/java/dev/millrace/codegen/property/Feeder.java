package dev.millrace.codegen.property;

import com.google.common.collect.Lists;
import dev.millrace.codegen.property.Step.Change;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.connector.Run;
import dev.millrace.runtime.connector.Source;
import dev.millrace.runtime.connector.SourceFactory;
import dev.millrace.runtime.connector.Split;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.engine.JavaValues;
import dev.millrace.runtime.job.JobContext;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for a table's connector, with the runs of changes that a test gives it. */
final class Feeder implements SourceFactory {
  private final List<List<Change>> runs = new CopyOnWriteArrayList<>();
  private final boolean bounded;

  Feeder(boolean bounded) {
    this.bounded = bounded;
  }

  void add(List<Change> run) {
    runs.add(List.copyOf(run));
  }

  @Override
  public Source source(TableInfo table, List<Integer> columns, JobContext context) {
    BatchPool pool =
        context.pool(columns.stream().map(i -> table.columns().get(i).type()).toList());
    return new Source() {
      @Override
      public boolean isBounded() {
        return bounded;
      }

      @Override
      public List<Split> open(Runnable wake) {
        return List.of(new Reader(table.name(), columns, pool, context.tuning().batchRows()));
      }
    };
  }

  private final class Reader implements Split {
    private final String name;
    private final List<Integer> columns;
    private final BatchPool pool;
    private final int batchRows;
    private int position;

    Reader(String name, List<Integer> columns, BatchPool pool, int batchRows) {
      this.name = name;
      this.columns = columns;
      this.pool = pool;
      this.batchRows = batchRows;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public Run next() {
      if (position == runs.size()) {
        return null;
      }
      List<Change> changes = runs.get(position);
      long end = ++position;
      return new Run() {
        @Override
        public void decode(List<Batch> batches) {
          Lists.partition(changes, batchRows).forEach(part -> batches.add(batch(part)));
        }

        @Override
        public long endPosition() {
          return end;
        }
      };
    }

    @Override
    public boolean isFinished() {
      return bounded;
    }

    @Override
    public void seek(long position) {
      this.position = (int) position;
    }

    private Batch batch(List<Change> changes) {
      Batch batch = pool.take();
      batch.reserve(changes.size());
      for (Change change : changes) {
        int row = batch.size++;
        batch.kinds[row] = change.kind();
        for (int i = 0; i < columns.size(); i++) {
          put(batch.columns[i], row, change.row().values().get(columns.get(i)));
        }
      }
      return batch;
    }
  }

  private static void put(Column column, int row, Object value) {
    if (value == null) {
      column.setNull(row);
      return;
    }
    switch (column.type.kind()) {
      case VARCHAR -> JavaValues.putString(column, row, (String) value);
      case DECIMAL -> JavaValues.putBigDecimal(column, row, (BigDecimal) value);
      case TIMESTAMP -> column.words[row] = 1000 * (Long) value;
      default -> JavaValues.putLong(column, row, ((Number) value).longValue());
    }
  }
}
