package dev.millrace.runtime.connector.datagen;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.connector.Run;
import dev.millrace.runtime.connector.Source;
import dev.millrace.runtime.connector.Split;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.job.JobContext;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One split of made-up rows. A position is the number of a row. */
final class DatagenSource implements Source, Split {
  static final long ENDLESS = Long.MAX_VALUE;
  static final long UNPACED = 0;

  private static final int RUN_ROWS = 8192;
  private static final double NANOS_PER_SECOND = 1e9;
  private static final long MIN_POLL_NANOS = 1_000_000;

  private final String name;
  private final List<Generator> generators;
  private final long rows;
  private final long rowsPerSecond;
  private final JobContext context;
  private final BatchPool pool;
  private long position;

  // When the pace was last set, and the position then.
  private long paceNanos = System.nanoTime();
  private long pacePosition;

  DatagenSource(
      TableInfo table,
      List<Integer> columns,
      List<Generator> generators,
      long rows,
      long rowsPerSecond,
      JobContext context) {
    this.name = table.name();
    this.generators = columns.stream().map(generators::get).toList();
    this.rows = rows;
    this.rowsPerSecond = rowsPerSecond;
    this.context = context;
    this.pool = context.pool(columns.stream().map(i -> table.physical().get(i).type()).toList());
  }

  /** Paced rows do not exist until their time comes, even if there is a last one. */
  @Override
  public boolean isBounded() {
    return rowsPerSecond == UNPACED;
  }

  @Override
  public List<Split> open(Runnable wake) {
    paceNanos = System.nanoTime();
    return List.of(this);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Run next() {
    long count = Math.min(RUN_ROWS, rows - position);
    if (rowsPerSecond != UNPACED) {
      count = (long) Math.min((double) count, Math.floor(owedRows()));
    }
    if (count <= 0) {
      return null;
    }
    position += count;
    return new Rows(position - count, position, context.clock().instant());
  }

  /** The rows that are due. After a stall, no more than a second's worth are made up for. */
  private double owedRows() {
    long now = System.nanoTime();
    double owed =
        1 + (now - paceNanos) / NANOS_PER_SECOND * rowsPerSecond - (position - pacePosition);
    if (owed <= rowsPerSecond + 1.0) {
      return owed;
    }
    paceNanos = now;
    pacePosition = position + rowsPerSecond - 1;
    return (double) rowsPerSecond;
  }

  @Override
  public boolean isFinished() {
    return position >= rows;
  }

  @Override
  public long pollNanos() {
    return Math.max(MIN_POLL_NANOS, (long) ((1 - owedRows()) * NANOS_PER_SECOND / rowsPerSecond));
  }

  @Override
  public void seek(long position) {
    this.position = position;
    this.pacePosition = position;
  }

  @Override
  public void close() {}

  private final class Rows implements Run {
    private final long from;
    private final long to;
    private final Instant now;

    Rows(long from, long to, Instant now) {
      this.from = from;
      this.to = to;
      this.now = now;
    }

    @Override
    public void decode(List<Batch> batches) {
      Generator.Draw draw = new Generator.Draw(now, context.zone());
      int batchRows = context.tuning().batchRows();
      for (long first = from; first < to; first += batchRows) {
        Batch batch = pool.take();
        batch.size = (int) Math.min(batchRows, to - first);
        batch.reserve(batch.size);
        for (int i = 0; i < generators.size(); i++) {
          fill(generators.get(i), draw, first, batch.columns[i], batch.size);
        }
        batches.add(batch);
      }
    }

    @Override
    public long endPosition() {
      return to;
    }
  }

  private static void fill(
      Generator generator, Generator.Draw draw, long first, Column column, int size) {
    for (int row = 0; row < size; row++) {
      draw.index = first + row;
      generator.generate(draw, column, row);
    }
  }
}
