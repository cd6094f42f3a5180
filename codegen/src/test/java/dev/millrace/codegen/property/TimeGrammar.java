package dev.millrace.codegen.property;

import static dev.millrace.codegen.property.Clauses.partitionBy;
import static dev.millrace.codegen.property.Query.either;
import static dev.millrace.codegen.property.Query.seconds;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Random queries with event time. Each seed puts one more operator on top of a stream, which is
 * append-only and has the time attribute ts beside the usual columns.
 */
final class TimeGrammar {
  private static final List<String> WINDOW = List.of("window_start", "window_end");

  private final Dice dice;
  private final Clauses clauses;

  private TimeGrammar(long seed) {
    dice = new Dice(seed);
    clauses = new Clauses(dice);
  }

  static Query query(long endsSeed, List<Long> seeds) {
    return query(endsSeed, seeds, false);
  }

  /** A query in which only windows and intervals hold state. */
  static Query forgetfulQuery(long endsSeed, List<Long> seeds) {
    return query(endsSeed, seeds, true);
  }

  private static Query query(long endsSeed, List<Long> seeds, boolean forgetful) {
    TimeGrammar ends = new TimeGrammar(endsSeed);
    Query query = ends.first(forgetful);
    for (long seed : seeds) {
      query = new TimeGrammar(seed).operator(query, forgetful);
    }
    return ends.last(query, forgetful);
  }

  private Query first(boolean forgetful) {
    if (dice.oneIn(8)) {
      return pattern();
    }
    return !forgetful && dice.oneIn(4) ? byArrival() : stream();
  }

  private Query operator(Query input, boolean forgetful) {
    List<UnaryOperator<Query>> forgetting =
        List.of(
            this::calc,
            this::windowAggregate,
            this::windowAggregate,
            this::windowAggregate,
            this::groupWindow,
            this::windowTopN,
            this::windowJoin,
            this::intervalJoin,
            this::intervalJoin);
    // A RANGE frame frees its rows, but each key group keeps the time up to which it has done so.
    List<UnaryOperator<Query>> remembering =
        List.of(this::temporalJoin, this::overRange, this::overRange, this::overAll);
    return dice.pick(!forgetful && dice.oneIn(3) ? remembering : forgetting).apply(input);
  }

  /** Perhaps an operator whose result is no longer a stream. */
  private Query last(Query input, boolean forgetful) {
    return switch (dice.between(0, forgetful ? 4 : 7)) {
      case 0 ->
          intervalJoin(
              input,
              dice.pick("RIGHT JOIN", "FULL JOIN"),
              either("CAST(l.ts AS TIMESTAMP(3))", "l.ts"));
      case 1 ->
          windowJoin(
              input, dice.pick("RIGHT JOIN", "FULL JOIN"), "COALESCE(l.window_end, r.window_end)");
      case 5 ->
          new RelationalGrammar(dice.between(0, 1 << 30))
              .oneInput(Query.of("SELECT k, s, v, d FROM $1 t", input));
      case 6 ->
          Query.of(
              "SELECT k, ts FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts%s) AS n FROM $1 t) t WHERE n = 1"
                  .formatted(dice.pick("", " DESC")),
              input);
      default -> input;
    };
  }

  private Query stream() {
    return Query.from(
        dice.pick(List.of(Table.A, Table.B)), "SELECT k, s, v, d, ts FROM $0 WHERE id >= 0");
  }

  private Query beside(Query input) {
    Query other = dice.oneIn(6) ? input : stream();
    return dice.oneIn(4) ? windowAggregate(other) : other;
  }

  /** Operators that take rows of the same time as they arrive, an order that DuckDB has in id. */
  private Query byArrival() {
    String partition = partitionBy(clauses.keys());
    String ascending = "ORDER BY " + either("ts", "ts, id");
    String rows =
        " OVER (%s%s ROWS BETWEEN %s PRECEDING AND CURRENT ROW)"
            .formatted(partition, ascending, dice.pick("1", "3", "UNBOUNDED"));
    return Query.from(
        dice.pick(List.of(Table.A, Table.B)),
        dice.pick(
            "SELECT k, %s AS s, %s AS v, d, ts FROM $0"
                .formatted(clauses.aggregate("s", rows), clauses.aggregate("v", rows)),
            "SELECT k, s, LAG(v, %d) OVER (%s%s) AS v, d, ts FROM $0"
                .formatted(dice.between(1, 2), partition, ascending),
            "SELECT k, s, v, d, ts FROM (SELECT *, ROW_NUMBER() OVER (%s%s) AS n FROM $0) t WHERE n = 1"
                .formatted(partition, ascending)));
  }

  /** Any row, a streak of positive ones, and the row that ends it, which DuckDB looks ahead for. */
  private Query pattern() {
    int least = dice.between(0, 2);
    int most = dice.oneIn(2) ? least + dice.between(1, 2) : 0;
    int within = dice.between(3, 20);
    String sql =
        """
        SELECT k, s, v, d, closed AS ts FROM (SELECT k, s AS label, v AS x, d AS price, ts FROM $0 WHERE id >= 0) MATCH_RECOGNIZE (
          PARTITION BY k ORDER BY ts
          MEASURES F.label AS s, COUNT(Y.x) AS v, Z.price AS d, MATCH_ROWTIME() AS closed
          AFTER MATCH SKIP TO NEXT ROW PATTERN (F Y{%d,%s} Z) WITHIN %s
          DEFINE Y AS Y.x > 0, Z AS Z.x <= 0 OR Z.x IS NULL)"""
            .formatted(least, most == 0 ? "" : most, Query.interval(within));
    String duckDb =
        """
        WITH numbered AS (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts, id) AS n FROM $0)
        SELECT f.k, f.s, z.n - f.n - 1 AS v, z.d, z.ts FROM
          (SELECT *, MIN(n) FILTER (v <= 0 OR v IS NULL) OVER
            (PARTITION BY k ORDER BY n ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS ended FROM numbered) f
          JOIN numbered z ON f.k IS NOT DISTINCT FROM z.k AND z.n = f.ended
        WHERE z.n - f.n - 1 BETWEEN %d AND %d AND z.ts - f.ts < %d"""
            .formatted(least, most == 0 ? Integer.MAX_VALUE : most, 1000 * within);
    return Query.from(dice.pick(List.of(Table.A, Table.B)), either(sql, duckDb));
  }

  private Query calc(Query input) {
    return dice.oneIn(2)
        ? Query.of("SELECT * FROM $1 l UNION ALL SELECT * FROM $2 r", input, beside(input))
        : Query.of(
            "SELECT %s, ts FROM $1 t WHERE %s"
                .formatted(clauses.projection(), clauses.condition("t.")),
            input);
  }

  private Query windowAggregate(Query input) {
    Windowing windowing = Windowing.any(dice);
    List<String> keys = windowing.needsKey() ? List.of("k") : clauses.keys();
    return Query.of(
        "SELECT %s, window_time AS ts FROM %s t GROUP BY %s, window_time"
            .formatted(
                clauses.aggregates(keys), windowing.over("$1"), String.join(", ", perWindow(keys))),
        input);
  }

  private Query groupWindow(Query input) {
    Windowing windowing = Windowing.any(dice);
    String function = windowing.groupWindow();
    if (function.isEmpty()) {
      return groupWindow(input);
    }
    return Query.of(
        "SELECT %s, %s AS ts FROM %s t GROUP BY k, %s"
            .formatted(
                clauses.aggregates(List.of("k")),
                either(function.replace("@", "_ROWTIME"), "window_time"),
                either("$1", windowing.duckDb().replace("$", "$1")),
                either(function.replace("@", ""), "window_start, window_time")),
        input);
  }

  private Query windowTopN(Query input) {
    String windows = Windowing.aligned(dice).over("$1");
    if (dice.oneIn(4)) {
      // Of the first or last row, only what rows of the same time share is kept.
      return Query.of(
          """
          SELECT k, CAST(k AS STRING) AS s, CAST(%s AS BIGINT) AS v, CAST(n AS DECIMAL(25, 2)) AS d, window_time AS ts FROM \
          (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end, k ORDER BY ts%s) AS n FROM %s t) t WHERE n = 1"""
              .formatted(
                  either("EXTRACT(SECOND FROM ts)", "(ts + 6000000) // 1000 % 60"),
                  dice.pick("", " DESC"),
                  windows),
          input);
    }
    String ranked =
        dice.oneIn(2)
            ? windows
            : "(SELECT %s, window_start, window_end, window_time FROM %s t GROUP BY k, window_start, window_end, window_time)"
                .formatted(clauses.aggregates(List.of("k")), windows);
    return Query.of(
        "SELECT k, s, %s, d, window_time AS ts FROM (SELECT *, %s AS n FROM %s t) t WHERE %s"
            .formatted(
                dice.pick("v", "n AS v"),
                clauses.rank(perWindow(clauses.keys())),
                ranked,
                clauses.rankRange()),
        input);
  }

  private Query windowJoin(Query input) {
    return windowJoin(
        input, dice.pick("JOIN", "LEFT JOIN", "EXISTS", "NOT EXISTS"), "l.window_time");
  }

  private Query windowJoin(Query input, String type, String time) {
    Windowing windowing = Windowing.aligned(dice);
    String left = "(SELECT * FROM %s t) l".formatted(windowing.over("$1"));
    String right = "(SELECT * FROM %s t) r".formatted(windowing.over("$2"));
    String condition =
        "l.window_start = r.window_start AND l.window_end = r.window_end"
            + (dice.oneIn(4) ? "" : " AND " + clauses.equality())
            + clauses.residual();
    return Query.of(
        type.endsWith("JOIN")
            ? "SELECT %s, %s AS ts FROM %s %s %s ON %s"
                .formatted(clauses.joined(), time, left, type, right, condition)
            : "SELECT k, s, v, d, %s AS ts FROM %s WHERE %s (SELECT 1 FROM %s WHERE %s)"
                .formatted(time, left, type, right, condition),
        input,
        beside(input));
  }

  private Query intervalJoin(Query input) {
    String type = dice.pick("JOIN", "LEFT JOIN");
    return intervalJoin(input, type, type.equals("JOIN") ? dice.pick("l.ts", "r.ts") : "l.ts");
  }

  private Query intervalJoin(Query input, String type, String time) {
    int from = dice.between(-5, 2);
    int to = from + dice.between(0, 6);
    return Query.of(
        "SELECT %s, %s AS ts FROM $1 l %s $2 r ON %sr.ts %s l.ts + %s AND r.ts %s l.ts + %s%s"
            .formatted(
                clauses.joined(),
                time,
                type,
                dice.oneIn(5) ? "" : clauses.equality() + " AND ",
                dice.pick(">=", ">"),
                seconds(from),
                dice.pick("<=", "<"),
                seconds(to),
                clauses.residual()),
        input,
        beside(input));
  }

  private Query temporalJoin(Query input) {
    String versions =
        "(SELECT *, LEAD(ts, 1, 1 << 30) OVER (PARTITION BY k ORDER BY ts, id) AS replaced FROM %s)";
    Query right =
        dice.oneIn(2)
            ? Query.from(Table.RATES, either("$0", versions.formatted("$0")))
            : Query.from(Table.B, either(Engine.LATEST_OF_B, versions.formatted("$0")));
    return Query.of(
        "SELECT %s, l.ts FROM $1 l %s %s r ON l.k = r.k%s%s"
            .formatted(
                clauses.joined(),
                dice.pick("JOIN", "LEFT JOIN"),
                either(right.sql() + " FOR SYSTEM_TIME AS OF l.ts AS", right.duckDb()),
                either("", " AND r.ts <= l.ts AND l.ts < replaced"),
                clauses.residual()),
        input,
        right);
  }

  private Query overRange(Query input) {
    return over(input, seconds(dice.between(1, 8)));
  }

  private Query overAll(Query input) {
    return over(input, "UNBOUNDED");
  }

  private Query over(Query input, String reach) {
    String frame = " OVER (%sORDER BY ts RANGE BETWEEN %s PRECEDING AND CURRENT ROW)";
    String window = frame.formatted(partitionBy(clauses.keys()), reach);
    String other =
        dice.oneIn(4) ? frame.formatted(partitionBy(clauses.keys()), seconds(2)) : window;
    return Query.of(
        "SELECT k, s, %s AS v, %s AS d, ts FROM $1 t"
            .formatted(clauses.aggregate("v", window), clauses.aggregate("d", other)),
        input);
  }

  private static List<String> perWindow(List<String> keys) {
    return Stream.concat(WINDOW.stream(), keys.stream()).toList();
  }
}
