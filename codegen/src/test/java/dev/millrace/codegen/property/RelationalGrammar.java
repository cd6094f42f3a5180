package dev.millrace.codegen.property;

import static dev.millrace.codegen.property.Clauses.COLUMNS;
import static dev.millrace.codegen.property.Clauses.partitionBy;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Random queries without event time. Each seed puts one more operator on top. */
final class RelationalGrammar {
  private static final List<Table> TABLES =
      List.of(Table.A, Table.B, Table.CHANGES, Table.CHANGES, Table.KEYED);

  private final Dice dice;
  private final Clauses clauses;

  RelationalGrammar(long seed) {
    dice = new Dice(seed);
    clauses = new Clauses(dice);
  }

  static Query query(long tableSeed, List<Long> seeds) {
    Query query = new RelationalGrammar(tableSeed).table();
    for (long seed : seeds) {
      query = new RelationalGrammar(seed).anyOperator(query);
    }
    return query;
  }

  /** Ends in a function that looks ahead, which only batch mode has. */
  static Query analyticQuery(long tableSeed, List<Long> seeds) {
    return new RelationalGrammar(seeds.get(0))
        .analytic(query(tableSeed, seeds.subList(1, seeds.size())));
  }

  /** A query in which k is a key, and never NULL. */
  static Query keyedQuery(long tableSeed, List<Long> seeds) {
    return new RelationalGrammar(seeds.get(0))
        .keyedByK(query(tableSeed, seeds.subList(1, seeds.size())));
  }

  private Query anyOperator(Query input) {
    return dice.pick(
            List.<UnaryOperator<Query>>of(
                this::oneInput,
                this::oneInput,
                this::oneInput,
                this::oneInput,
                this::join,
                this::join,
                this::subquery,
                this::scalarSubquery,
                this::setOperation))
        .apply(input);
  }

  Query oneInput(Query input) {
    return dice.pick(
            List.<UnaryOperator<Query>>of(
                this::calc,
                this::aggregate,
                this::aggregate,
                this::groupingSets,
                this::topN,
                this::topN,
                this::limit,
                this::over,
                this::over))
        .apply(input);
  }

  private Query analytic(Query input) {
    String window = partitionBy(clauses.keys());
    String call =
        dice.oneIn(2)
            ? dice.pick("LEAD(v)", "LEAD(v, 2, 7)", "NTILE(3)", "ROW_NUMBER()")
                + " OVER (%s%s)".formatted(window, clauses.totalOrder())
            : clauses.aggregate(
                "v",
                " OVER (%s%s)"
                    .formatted(
                        window,
                        dice.pick(
                            "",
                            clauses.totalOrder() + " ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING",
                            clauses.totalOrder()
                                + " ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING",
                            "ORDER BY v RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING")));
    return Query.of("SELECT k, s, CAST(%s AS BIGINT) AS v, d FROM $1 t".formatted(call), input);
  }

  private Query keyedByK(Query input) {
    Query known = Query.of("SELECT * FROM $1 t WHERE k IS NOT NULL", input);
    Query keyed =
        Query.of(
            dice.pick(
                "SELECT %s FROM $1 t GROUP BY k".formatted(clauses.aggregates(List.of("k"))),
                "SELECT k, s, v, d FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k %s) AS n FROM $1 t) t WHERE n = 1"
                    .formatted(clauses.totalOrder())),
            known);
    return switch (dice.between(0, 3)) {
      case 0 -> Query.of("SELECT * FROM $1 t WHERE " + clauses.condition(""), keyed);
      case 1 ->
          Query.of(
              "SELECT l.k, r.s, l.v, r.d FROM $1 l %s $2 r ON l.k = r.k%s"
                  .formatted(dice.pick("JOIN", "LEFT JOIN"), clauses.residual()),
              keyed,
              scan(Table.KEYED));
      default -> keyed;
    };
  }

  private Query table() {
    return scan(dice.pick(TABLES));
  }

  private static Query scan(Table table) {
    return Query.from(table, "SELECT k, s, v, d FROM $0");
  }

  /** A second input, which at times shares the first. */
  private Query beside(Query input) {
    Query other = dice.oneIn(6) ? input : table();
    return dice.oneIn(3) ? oneInput(other) : other;
  }

  private Query calc(Query input) {
    if (dice.oneIn(6)) {
      return Query.of(
          "SELECT k, s, u.x AS v, d FROM $1 t CROSS JOIN UNNEST(ARRAY[t.v, t.v + t.k]) AS u(x)",
          input);
    }
    return Query.of(
        "SELECT %s%s FROM $1 t%s"
            .formatted(
                dice.oneIn(4) ? "DISTINCT " : "",
                clauses.projection(),
                dice.oneIn(3) ? "" : " WHERE " + clauses.condition("t.")),
        input);
  }

  /** A stream has no row for an aggregate of nothing, so HAVING takes that row from batches too. */
  private Query aggregate(Query input) {
    List<String> keys = clauses.keys();
    return Query.of(
        "SELECT %s FROM $1 t %s"
            .formatted(
                clauses.aggregates(keys),
                keys.isEmpty()
                    ? "HAVING COUNT(*) > 0"
                    : "GROUP BY "
                        + String.join(", ", keys)
                        + (dice.oneIn(5) ? " HAVING COUNT(*) <> 2" : "")),
        input);
  }

  private Query groupingSets(Query input) {
    return Query.of(
        "SELECT k, s, %s%s AS v, %s AS d FROM $1 t GROUP BY %s HAVING COUNT(*) > 0"
            .formatted(
                clauses.aggregate("v", ""),
                dice.pick("", " + 10 * GROUPING(k)", " + 10 * GROUPING(k, s)"),
                clauses.aggregate("d", ""),
                dice.pick(
                    "ROLLUP (k, s)",
                    "CUBE (k, s)",
                    "GROUPING SETS ((k), (s))",
                    "k, ROLLUP (s)",
                    "GROUPING SETS ((k, s), (k), (k))")),
        input);
  }

  private Query topN(Query input) {
    if (dice.oneIn(5)) {
      // Tied rows differ, but only in columns that are then dropped.
      return Query.of(
          "SELECT k, CAST(n AS STRING) AS s, v, CAST(v AS DECIMAL(25, 2)) AS d FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k %s) AS n FROM $1 t) t WHERE %s"
              .formatted(clauses.orderBy(List.of("v")), clauses.rankRange()),
          input);
    }
    return Query.of(
        "SELECT k, s, %s, d FROM (SELECT *, %s AS n FROM $1 t) t WHERE %s"
            .formatted(dice.pick("v", "n AS v"), clauses.rank(clauses.keys()), clauses.rankRange()),
        input);
  }

  private Query limit(Query input) {
    return Query.of(
        "SELECT * FROM $1 t %s LIMIT %d%s"
            .formatted(
                clauses.totalOrder(), dice.between(1, 5), dice.pick("", " OFFSET 1", " OFFSET 3")),
        input);
  }

  private Query over(Query input) {
    String partition = partitionBy(clauses.keys());
    String window =
        " OVER (%s%s)"
            .formatted(
                partition,
                dice.pick(
                    clauses.orderWithTies(),
                    clauses.totalOrder() + " ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW",
                    clauses.totalOrder() + " ROWS BETWEEN 2 PRECEDING AND CURRENT ROW",
                    "ORDER BY v RANGE BETWEEN 1 PRECEDING AND CURRENT ROW"));
    List<String> computed = dice.shuffled(COLUMNS).subList(0, dice.between(1, 2));
    String columns =
        dice.oneIn(4)
            ? "k, s, %s AS v, d"
                .formatted(
                    dice.pick(
                        "LAG(v) OVER (%s%s)".formatted(partition, clauses.totalOrder()),
                        clauses.rank(clauses.keys())))
            : COLUMNS.stream()
                .map(
                    name ->
                        computed.contains(name)
                            ? clauses.aggregate(name, window) + " AS " + name
                            : name)
                .collect(Collectors.joining(", "));
    return Query.of("SELECT %s FROM $1 t".formatted(columns), input);
  }

  private Query join(Query input) {
    String condition =
        dice.oneIn(3)
            ? dice.pick(
                "l.v BETWEEN r.v AND r.v + r.k",
                "r.v BETWEEN l.v - 1 AND l.v",
                "l.v > r.k AND l.v <= r.v",
                "l.d < r.d",
                "l.k = r.k AND l.v >= r.v",
                "l.k IS NOT DISTINCT FROM r.k",
                "(l.k = r.k OR l.v = r.v)")
            : clauses.equality();
    String join =
        dice.oneIn(12)
            ? "CROSS JOIN $2 r"
            : "%s $2 r ON %s%s".formatted(clauses.joinType(), condition, clauses.residual());
    String template =
        "SELECT %s FROM $1 l %s%s"
            .formatted(
                clauses.joined(),
                join,
                dice.oneIn(4) ? " WHERE " + clauses.condition(dice.pick("l.", "r.")) : "");
    return dice.oneIn(2)
        ? Query.of(template, input, beside(input))
        : Query.of(template, beside(input), input);
  }

  private Query subquery(Query input) {
    String correlation = "WHERE " + clauses.equality() + clauses.residual();
    String test =
        dice.pick(
            "l.v @IN (SELECT r.v FROM $2 r)",
            "l.s @IN (SELECT r.s FROM $2 r WHERE " + clauses.condition("r.") + ")",
            "l.v @IN (SELECT r.v FROM $2 r " + correlation + ")",
            "@EXISTS (SELECT 1 FROM $2 r " + correlation + ")",
            "@EXISTS (SELECT 1 FROM $2 r " + correlation + ")",
            "@EXISTS (SELECT 1 FROM $2 r WHERE r.v > l.v)",
            "@EXISTS (SELECT 1 FROM $2 r WHERE " + clauses.condition("r.") + ")");
    String template =
        dice.pick(
            "SELECT * FROM $1 l WHERE #",
            "SELECT * FROM $1 l WHERE #",
            "SELECT * FROM $1 l WHERE # AND " + clauses.condition("l."),
            "SELECT * FROM $1 l WHERE # OR " + clauses.condition("l."),
            "SELECT CASE WHEN # THEN 1 WHEN NOT (#) THEN 0 END AS k, s, v, d FROM $1 l");
    return Query.of(
        template.replace("#", test.replace("@", dice.pick("", "NOT "))), input, beside(input));
  }

  private Query scalarSubquery(Query input) {
    String value =
        "(SELECT %s FROM $2 r%s)"
            .formatted(
                dice.pick("COUNT(*)", "MAX(r.v)", "SUM(r.v)", "COUNT(r.s) + 1"),
                dice.pick(
                    "",
                    " WHERE " + clauses.equality(),
                    " WHERE " + clauses.equality() + clauses.residual()));
    return Query.of(
        dice.pick("SELECT k, s, # AS v, d FROM $1 l", "SELECT * FROM $1 l WHERE l.v < #")
            .replace("#", value),
        input,
        beside(input));
  }

  private Query setOperation(Query input) {
    // Whole rows seldom meet their like.
    String columns =
        dice.pick(
            "k, s, v, d",
            "k, CAST(k AS STRING) AS s, CAST(MOD(v, 2) AS BIGINT) AS v, CAST(k AS DECIMAL(25, 2)) AS d");
    return Query.of(
        "SELECT %s FROM $1 l %s%s SELECT %s FROM $2 r"
            .formatted(
                columns, dice.pick("UNION", "INTERSECT", "EXCEPT"), dice.pick("", " ALL"), columns),
        input,
        beside(input));
  }
}
