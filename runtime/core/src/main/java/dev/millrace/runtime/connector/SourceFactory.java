package dev.millrace.runtime.connector;

import dev.millrace.runtime.job.JobContext;
import java.util.List;

/** Opens a table for reading. */
public interface SourceFactory {
  /**
   * @param columns the indexes into {@link TableInfo#columns} that batches must hold, in order
   */
  Source source(TableInfo table, List<Integer> columns, JobContext context);
}
