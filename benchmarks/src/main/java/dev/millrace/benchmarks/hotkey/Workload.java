package dev.millrace.benchmarks.hotkey;

/**
 * A query in which all rows share one key. The tables {@code points}, {@code ranges} and {@code
 * events} hold the numbers below n, and {@code single} only the first.
 */
enum Workload {
  EQUALITY_JOIN(
      "equality join",
      "SELECT p.v, s.v FROM points p JOIN single s ON p.k = s.k",
      Changes.ANYWHERE),
  RANGE_JOIN(
      "range join",
      "SELECT p.v, r.v FROM points p JOIN ranges r ON p.v BETWEEN r.v AND r.upto",
      Changes.ANYWHERE),
  TOP_N(
      "Top-N",
      "SELECT k, v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC) AS n FROM points) WHERE n <= 10",
      Changes.HALF_AT_THE_TOP),
  OVER_BY_TIME(
      "OVER by time",
      "SELECT v, SUM(v) OVER w, MIN(v) OVER w FROM events WINDOW w AS (PARTITION BY k ORDER BY ts ROWS BETWEEN %d PRECEDING AND CURRENT ROW)",
      Changes.APPENDED),
  SLIDING_OVER(
      "sliding OVER",
      "SELECT v, SUM(v) OVER (PARTITION BY k ORDER BY v RANGE BETWEEN 5 PRECEDING AND CURRENT ROW) FROM points",
      Changes.ANYWHERE),
  RUNNING_OVER(
      "running OVER",
      "SELECT v, MAX(v) OVER (PARTITION BY k ORDER BY v) FROM points",
      Changes.ANYWHERE),
  RETRACTING_MAX(
      "retracting MAX", "SELECT k, MAX(v) FROM points GROUP BY k", Changes.HALF_AT_THE_TOP);

  /** What is timed, once the key has its rows. */
  enum Changes {
    /** Rows from all over the key are deleted, and inserted again. */
    ANYWHERE,
    /** The same, but every other one is the greatest row, so that the result changes. */
    HALF_AT_THE_TOP,
    APPENDED
  }

  final String title;
  final Changes changes;
  private final String sql;

  Workload(String title, String sql, Changes changes) {
    this.title = title;
    this.sql = sql;
    this.changes = changes;
  }

  String sql(int rows) {
    return sql.replace("%d", Integer.toString(rows));
  }
}
