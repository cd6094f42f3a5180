package dev.millrace.codegen.session;

import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.type.Field;
import java.util.List;

/** Takes the result of a query. */
public interface ResultListener {
  /**
   * Gives the sink for a query's rows, before any is computed.
   *
   * @param updating whether rows may be retracted
   */
  Sink open(List<Field> columns, boolean updating);
}
