package dev.millrace.runtime.changelog;

/** What ON CONFLICT does where several of a query's rows have the same key in the sink. */
public enum ConflictAction {
  /** The sink holds the latest of them, and the one before it when that is retracted. */
  DEDUPLICATE,
  /** The sink keeps the row that it has, and the others are dropped. */
  NOTHING,
  /** The job fails. */
  ERROR;

  /** Whether only the conflicts count that are still there when the watermark next moves. */
  public boolean waitsForWatermark() {
    return this != DEDUPLICATE;
  }
}
