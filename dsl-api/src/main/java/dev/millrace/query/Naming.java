package dev.millrace.query;

/** How the names of a record's components become the names of columns. */
public enum Naming {
  /** {@code userId} is {@code user_id}. */
  SNAKE_CASE,
  /** {@code userId} stays {@code userId}. */
  CAMEL_CASE
}
