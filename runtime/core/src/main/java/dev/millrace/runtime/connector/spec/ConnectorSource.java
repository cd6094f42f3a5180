package dev.millrace.runtime.connector.spec;

import dev.millrace.MillraceException;
import dev.millrace.runtime.connector.Source;
import dev.millrace.runtime.connector.SourceFactory;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.job.JobContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the connector that a table's options name, with the decoder generated for it, if any. */
public record ConnectorSource(@Nullable DecodeKernel kernel) implements SourceFactory {
  @Override
  public Source source(TableInfo table, List<Integer> columns, JobContext context) {
    if (table.options().isEmpty()) {
      throw new MillraceException(
          "table `"
              + table.name()
              + "` has no connector, and the program does not feed it"
              + "\n  fix: give it a 'connector' option, or ask the engine for its input before the start");
    }
    CheckedTable checked = TableValidator.forRunning(table, true, context);
    return checked.connector().source(checked, columns, kernel, context);
  }
}
