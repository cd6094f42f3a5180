package dev.millrace.runtime.window;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** The three columns that tell a row's window. */
final class Bounds {
  private Bounds() {}

  /** The first of them, in rows that they end. */
  static int firstColumn(List<SqlType> types) {
    return types.size() - 3;
  }

  /** The clock of the time attribute behind rows that they end. */
  static WindowClock clock(List<SqlType> types, JobContext job) {
    return new WindowClock(types.get(types.size() - 1), job.zone());
  }

  static void write(Column[] columns, int first, int row, long start, long end, long time) {
    columns[first].words[row] = start;
    columns[first + 1].words[row] = end;
    columns[first + 2].words[row] = time;
  }
}
