package dev.millrace.runtime.engine;

import dev.millrace.MillraceException;
import java.util.List;
import java.util.Optional;

/** Takes the row of a batch query whose method returns no more than one. */
public final class SingleRows {
  private SingleRows() {}

  /** Empty if there is no row, or if its value is NULL. */
  public static <T> Optional<T> optional(String method, List<T> rows) {
    return rows.isEmpty() ? Optional.empty() : Optional.ofNullable(single(method, rows));
  }

  /** Refuses any other number of rows than one. */
  public static <T> T single(String method, List<T> rows) {
    if (rows.isEmpty()) {
      throw new MillraceException(
          method + " must return a row, but its query gave none; return an Optional to allow that");
    } else if (rows.size() > 1) {
      throw new MillraceException(
          method
              + " returns one row, but its query gave "
              + rows.size()
              + "; return a List, or add ORDER BY and LIMIT 1");
    }
    return rows.get(0);
  }
}
