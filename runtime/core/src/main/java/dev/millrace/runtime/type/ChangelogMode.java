package dev.millrace.runtime.type;

/** The kinds of change in a stream of rows. */
public enum ChangelogMode {
  /** Inserts only. */
  APPEND,
  /** An update gives only the new row, which replaces the row with the same key. */
  UPSERT,
  /** An update gives the old row and then the new one. */
  RETRACT
}
