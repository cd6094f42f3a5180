package dev.millrace.runtime.type;

/** The kinds of change in a stream of rows. */
public enum ChangelogMode {
  /** Inserts only. */
  APPEND,
  /** An update needs only the new row, which replaces the one with its key. An old row deletes. */
  UPSERT,
  /** An update gives the old row and then the new one. */
  RETRACT
}
