package dev.millrace.query;

import org.jspecify.annotations.Nullable;

/**
 * One change to a query's result.
 *
 * @param before the row that went; null for an insert
 * @param after the row that came; null for a delete
 */
public record Change<T>(Kind kind, @Nullable T before, @Nullable T after) {
  /** What happened to the row. */
  public enum Kind {
    INSERT,
    UPDATE,
    DELETE
  }

  public Change {
    if ((before == null) != (kind == Kind.INSERT) || (after == null) != (kind == Kind.DELETE)) {
      throw new IllegalArgumentException("no " + kind + " goes from " + before + " to " + after);
    }
  }

  public static <T> Change<T> insert(T row) {
    return new Change<>(Kind.INSERT, null, row);
  }

  public static <T> Change<T> update(T before, T after) {
    return new Change<>(Kind.UPDATE, before, after);
  }

  public static <T> Change<T> delete(T row) {
    return new Change<>(Kind.DELETE, row, null);
  }
}
