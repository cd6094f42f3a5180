package dev.millrace.codegen.property;

import static dev.millrace.codegen.property.Query.either;
import static dev.millrace.codegen.property.Query.interval;

import java.util.List;

/**
 * A window function, as a template for a FROM clause in which {@code $} is the input. For DuckDB it
 * is a join with a list of all windows, which shares no arithmetic with the operators.
 *
 * @param groupWindow the same as a function for GROUP BY, or empty if there is none
 */
record Windowing(String sql, String duckDb, String groupWindow, boolean needsKey) {
  /** No random time is further from 1970. */
  private static final int REACH_SECONDS = 1200;

  static Windowing any(Dice dice) {
    return dice.oneIn(4) ? session(dice) : aligned(dice);
  }

  static Windowing aligned(Dice dice) {
    int step = dice.between(2, 5);
    int offset = dice.oneIn(4) ? dice.pick(List.of(-1, 1, 7)) : 0;
    return switch (dice.between(0, 2)) {
      case 0 -> aligned("TUMBLE", interval(step), offset, step, step, step);
      case 1 -> {
        int size = dice.oneIn(4) ? dice.between(1, 9) : step * dice.between(1, 3);
        yield aligned("HOP", interval(step) + ", " + interval(size), offset, step, size, size);
      }
      default -> {
        int size = step * dice.between(1, 3);
        yield aligned("CUMULATE", interval(step) + ", " + interval(size), offset, size, step, size);
      }
    };
  }

  String over(String input) {
    return either(sql, duckDb).replace("$", input);
  }

  /** Windows begin every {@code slide}, with lengths that are multiples of {@code shortest}. */
  private static Windowing aligned(
      String function, String lengths, int offset, int slide, int shortest, int longest) {
    String sql =
        "TABLE(%s($, DESCRIPTOR(ts), %s%s))"
            .formatted(function, lengths, offset == 0 ? "" : ", " + interval(offset));
    String duckDb =
        """
        (SELECT t.*, window_start, window_end, window_end - 1 AS window_time FROM $ t JOIN \
        (SELECT 1000 * b AS window_start, 1000 * (b + n) AS window_end FROM range(%d, %d, %d) x(b), range(%d, %d, %d) y(n)) w \
        ON window_start <= ts AND ts < window_end)"""
            .formatted(offset - 100 * slide, REACH_SECONDS, slide, shortest, longest + 1, shortest);
    boolean grouped = offset == 0 && !function.equals("CUMULATE");
    return new Windowing(sql, duckDb, grouped ? function + "@(ts, " + lengths + ")" : "", false);
  }

  private static Windowing session(Dice dice) {
    int gap = dice.between(1, 5);
    boolean byKey = !dice.oneIn(3);
    String sql =
        "TABLE(SESSION($%s, DESCRIPTOR(ts), %s))"
            .formatted(byKey ? " PARTITION BY k" : "", interval(gap));
    String duckDb =
        """
        (SELECT k, s, v, d, ts, MIN(ts) OVER w AS window_start, MAX(ts) OVER w + %1$d AS window_end, \
        MAX(ts) OVER w + %1$d - 1 AS window_time FROM \
        (SELECT *, SUM(opens) OVER (PARTITION BY %2$s ORDER BY ts) AS island FROM \
        (SELECT *, CASE WHEN ts - LAG(ts) OVER (PARTITION BY %2$s ORDER BY ts) > %1$d THEN 1 ELSE 0 END AS opens FROM $ t)) \
        WINDOW w AS (PARTITION BY %2$s, island))"""
            .formatted(1000 * gap, byKey ? "k" : "ts IS NULL");
    return new Windowing(sql, duckDb, byKey ? "SESSION@(ts, " + interval(gap) + ")" : "", byKey);
  }
}
