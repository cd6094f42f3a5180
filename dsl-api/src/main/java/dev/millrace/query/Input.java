package dev.millrace.query;

/**
 * A table that the program feeds. Any thread may add to it.
 *
 * <p>Batch queries see all the rows added so far. For them, and until the engine starts, rows are
 * kept in up to an eighth of the heap; past that limit they are refused, and streams go on.
 */
public interface Input<T> {
  /**
   * Adds a row, waiting while the queries are behind.
   *
   * @throws MillraceException if the row does not fit its table; the input stays usable
   */
  void add(T row);

  default void addAll(Iterable<? extends T> rows) {
    rows.forEach(this::add);
  }

  /** Ends the table after the rows added so far, which fires its open windows. It does not wait. */
  void close();
}
