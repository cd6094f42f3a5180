package dev.millrace.benchmarks.hotkey;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.connector.Run;
import dev.millrace.runtime.connector.SharedRun;
import dev.millrace.runtime.connector.Source;
import dev.millrace.runtime.connector.SourceFactory;
import dev.millrace.runtime.connector.Split;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.Field;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** An endless table with a row for each number that it is given, all under one key. */
final class Numbers implements SourceFactory {
  static final String COLUMNS = "k BIGINT, v BIGINT, upto BIGINT, ts TIMESTAMP(3)";

  private final Queue<Batch> waiting = new ConcurrentLinkedQueue<>();
  private @Nullable BatchPool batches;

  /** Returns the rows added: none if the query does not read this table. */
  int add(byte kind, int count, IntToLongFunction numbers) {
    if (batches == null) {
      return 0;
    }
    Batch batch = batches.take();
    batch.reserve(count);
    batch.size = count;
    for (int row = 0; row < count; row++) {
      long number = numbers.applyAsLong(row);
      batch.kinds[row] = kind;
      batch.columns[0].words[row] = 1;
      batch.columns[1].words[row] = 10 * number;
      batch.columns[2].words[row] = 10 * number + 9;
      batch.columns[3].words[row] = 1000 * number;
    }
    waiting.add(batch);
    return count;
  }

  @Override
  public Source source(TableInfo table, List<Integer> columns, JobContext context) {
    batches = context.pool(table.columns().stream().map(Field::type).toList());
    return new Reader(
        table.name(),
        columns,
        context.pool(columns.stream().map(i -> table.columns().get(i).type()).toList()));
  }

  /** A source that is its own only split. */
  private final class Reader implements Source, Split {
    private final String name;
    private final List<Integer> columns;
    private final BatchPool pool;

    Reader(String name, List<Integer> columns, BatchPool pool) {
      this.name = name;
      this.columns = columns;
      this.pool = pool;
    }

    @Override
    public boolean isBounded() {
      return false;
    }

    @Override
    public List<Split> open(Runnable wake) {
      return List.of(this);
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public @Nullable Run next() {
      Batch rows = waiting.poll();
      return rows == null ? null : new SharedRun(rows, columns, pool, 0);
    }

    @Override
    public boolean isFinished() {
      return false;
    }

    @Override
    public void seek(long position) {
      throw new UnsupportedOperationException("rows that were read are gone");
    }

    @Override
    public void close() {}
  }
}
