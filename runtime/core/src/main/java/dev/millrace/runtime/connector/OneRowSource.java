package dev.millrace.runtime.connector;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.job.JobContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row without columns, from which VALUES and a SELECT without FROM are computed. */
public final class OneRowSource implements SourceFactory {
  @Override
  public Source source(TableInfo table, List<Integer> columns, JobContext context) {
    return new Source() {
      @Override
      public boolean isBounded() {
        return true;
      }

      @Override
      public List<Split> open(Runnable wake) {
        return List.of(new OneRow(context.pool(List.of())));
      }
    };
  }

  private static final class OneRow implements Split, Run {
    private final BatchPool pool;
    private boolean taken;

    OneRow(BatchPool pool) {
      this.pool = pool;
    }

    @Override
    public String name() {
      return "values";
    }

    @Override
    public @Nullable Run next() {
      Run run = taken ? null : this;
      taken = true;
      return run;
    }

    @Override
    public boolean isFinished() {
      return taken;
    }

    @Override
    public void seek(long position) {
      taken = position > 0;
    }

    @Override
    public void decode(List<Batch> batches) {
      Batch batch = pool.take();
      batch.reserve(1);
      batch.size = 1;
      batches.add(batch);
    }

    @Override
    public long endPosition() {
      return 1;
    }
  }
}
