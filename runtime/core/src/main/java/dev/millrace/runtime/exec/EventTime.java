package dev.millrace.runtime.exec;

import dev.millrace.MillraceException;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.job.Transformer;

/** Computes the watermarks that a split's rows would give if nothing else held them back. */
final class EventTime implements Transform {
  private final TableInfo table;
  private final int timeColumn;

  EventTime(TableInfo table, int timeColumn) {
    this.table = table;
    this.timeColumn = timeColumn;
  }

  @Override
  public Transformer open(JobContext context) {
    return this::mark;
  }

  private Batch mark(Batch batch) {
    Column time = batch.columns[timeColumn];
    for (int row = 0; time.hasNulls && row < batch.size; row++) {
      if (time.nulls[row]) {
        throw new MillraceException(
            "a row of table `"
                + table.name()
                + "` has a NULL event time; give the WATERMARK a computed column that is never"
                + " NULL, such as one with COALESCE");
      }
    }
    Column watermarks = batch.columns[batch.columns.length - 1];
    long[] times = watermarks.words;
    long highest = Marks.NONE;
    for (int row = 0; row < batch.size; row++) {
      if (times[row] > highest && !watermarks.isNull(row)) {
        highest = times[row];
        batch.marks.add(row + 1, highest);
      }
    }
    batch.retain();
    return batch;
  }
}
