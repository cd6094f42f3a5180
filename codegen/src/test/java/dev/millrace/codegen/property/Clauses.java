package dev.millrace.codegen.property;

import static dev.millrace.codegen.property.Query.either;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Random expressions over the columns that every relation has: k INT, s STRING, v BIGINT and d
 * DECIMAL. One schema lets any operator take any other as its input.
 */
final class Clauses {
  static final List<String> COLUMNS = List.of("k", "s", "v", "d");

  private final Dice dice;

  Clauses(Dice dice) {
    this.dice = dice;
  }

  /** A condition on one row, whose columns are written after {@code prefix}. */
  String condition(String prefix) {
    return dice.pick(
            "@v > 0",
            "@v <= 1",
            "@k <> 1",
            "@k IS NOT NULL",
            "@s <> 'x'",
            "@d >= 0",
            "MOD(@v, 2) = 0",
            "(@v IS NULL OR @k < @v)",
            "(@k IN (0, 2) OR @s > 'm')",
            "NOT (@v BETWEEN 0 AND 1 AND @d < 1)")
        .replace("@", prefix);
  }

  String projection() {
    return String.join(
        ", ",
        dice.pick("k", "k", "MOD(k, 2) AS k", "COALESCE(k, 1) AS k", "CAST(MOD(v, 3) AS INT) AS k"),
        dice.pick("s", "s", "SUBSTRING(s, 1, 1) AS s", "CAST(k AS STRING) AS s"),
        dice.pick("v", "v + k AS v", "-v AS v", "CASE WHEN d > 0 THEN v END AS v"),
        dice.pick("d", "d", "ABS(d) AS d"));
  }

  /** All four columns: those in {@code keys} as they are, and aggregates for the others. */
  String aggregates(List<String> keys) {
    return COLUMNS.stream()
        .map(
            column ->
                keys.contains(column) ? column : aggregate(column, filter()) + " AS " + column)
        .collect(Collectors.joining(", "));
  }

  /** An aggregate of the type of {@code column}, whose call is followed by {@code suffix}. */
  String aggregate(String column, String suffix) {
    String template =
        switch (column) {
          case "k" -> dice.pick("MIN(k)@", "MAX(k)@", "CAST(COUNT(DISTINCT s)@ AS INT)");
          case "s" -> dice.pick("MIN(s)@", "MAX(s)@");
          case "v" ->
              dice.pick(
                  "COUNT(*)@",
                  "COUNT(d)@",
                  "SUM(v)@",
                  "SUM(v)@",
                  "MIN(v)@",
                  "MAX(v)@",
                  "COUNT(DISTINCT v)@",
                  "SUM(DISTINCT v)@",
                  either("", "CAST(TRUNC(") + "AVG(v)@" + either("", ") AS BIGINT)"));
          default -> dice.pick("MIN(d)@", "MAX(d)@", "CAST(SUM(d)@ AS DECIMAL(25, 2))");
        };
    return template.replace("@", suffix);
  }

  /** Some columns to group or partition by; perhaps none. */
  List<String> keys() {
    return dice.pick(
        List.of(
            List.of("k"),
            List.of("k"),
            List.of("s"),
            List.of("k", "s"),
            List.of("v"),
            List.<String>of()));
  }

  static String partitionBy(List<String> keys) {
    return keys.isEmpty() ? "" : "PARTITION BY " + String.join(", ", keys) + " ";
  }

  /** An order in which only equal rows tie, so that it does not matter which comes first. */
  String totalOrder() {
    return orderBy(dice.shuffled(COLUMNS));
  }

  String orderWithTies() {
    return orderBy(dice.shuffled(COLUMNS).subList(0, dice.between(1, 2)));
  }

  String orderBy(List<String> columns) {
    return columns.stream()
        .map(
            column ->
                column + dice.pick("", "", " DESC", " DESC", " NULLS LAST", " DESC NULLS FIRST"))
        .collect(Collectors.joining(", ", "ORDER BY ", ""));
  }

  /** A rank function and its window, with an answer that no tie leaves open. */
  String rank(List<String> keys) {
    String function = dice.pick("ROW_NUMBER", "ROW_NUMBER", "RANK", "DENSE_RANK");
    String order = function.equals("ROW_NUMBER") ? totalOrder() : orderWithTies();
    return "%s() OVER (%s%s)".formatted(function, partitionBy(keys), order);
  }

  String rankRange() {
    return dice.pick("n = 1", "n <= 2", "n < 4", "n BETWEEN 2 AND 3", "n = 2", "n <= 40");
  }

  String joinType() {
    return dice.pick("JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
  }

  /** Columns of a join of {@code l} and {@code r}. */
  String joined() {
    return String.join(
        ", ",
        dice.pick("l.k", "l.k", "r.k", "COALESCE(l.k, r.k) AS k"),
        dice.pick("l.s", "r.s"),
        dice.pick("l.v", "r.v", "l.v - r.v AS v"),
        dice.pick("l.d", "r.d", "r.d"));
  }

  String equality() {
    return dice.pick(
        "l.k = r.k", "l.k = r.k", "l.s = r.s", "l.k = r.k AND l.s = r.s", "l.k = r.v", "l.d = r.d");
  }

  /** Nothing, or more for a join's condition. */
  String residual() {
    return dice.oneIn(2)
        ? ""
        : " AND "
            + dice.pick(
                "l.v < r.v", "l.s <> r.s", "l.v + r.v > 0", condition("l."), condition("r."));
  }

  private String filter() {
    return dice.oneIn(5) ? " FILTER (WHERE " + condition("") + ")" : "";
  }
}
