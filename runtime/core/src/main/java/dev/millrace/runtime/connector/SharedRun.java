package dev.millrace.runtime.connector;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import java.util.List;

/**
 * Rows that are in a batch already, and whose columns are handed on without a copy.
 *
 * @param rows has a hold on it for this run, which decoding gives up
 * @param columns the columns of {@code rows} that are wanted
 * @param pool gives batches of those columns
 */
public record SharedRun(Batch rows, List<Integer> columns, BatchPool pool, long endPosition)
    implements Run {
  @Override
  public void decode(List<Batch> batches) {
    Batch batch = pool.take();
    for (int i = 0; i < columns.size(); i++) {
      batch.share(i, rows.columns[columns.get(i)]);
    }
    batch.reserve(rows.size);
    System.arraycopy(rows.kinds, 0, batch.kinds, 0, rows.size);
    batch.size = rows.size;
    batch.keep(rows);
    rows.release();
    batches.add(batch);
  }
}
