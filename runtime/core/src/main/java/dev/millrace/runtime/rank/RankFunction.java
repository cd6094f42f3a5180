package dev.millrace.runtime.rank;

/** How rows that tie are ranked. */
public enum RankFunction {
  /** Each has a rank of its own. */
  ROW_NUMBER,
  /** They share a rank, and leave a gap after it. */
  RANK,
  /** They share a rank, and leave no gap. */
  DENSE_RANK
}
