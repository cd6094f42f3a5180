package dev.millrace.codegen.plan;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.millrace.codegen.plan.expr.Conditions;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Join;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.codegen.plan.rule.Optimizer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where filters end up, and which joins have a key. */
class MovedFiltersTest {
  private final Scratch sql =
      new Scratch(
          """
          CREATE TABLE a (k INT, x INT) WITH ('connector' = 'datagen');
          CREATE TABLE b (j INT, y INT) WITH ('connector' = 'datagen');
          CREATE TABLE c (i INT, z INT) WITH ('connector' = 'datagen')
          """);

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      textBlock =
          """
          SELECT * FROM a, b WHERE k = j AND x > 1 | INNER(where(a), b)
          SELECT * FROM a, b, c WHERE k = i AND j = z | INNER(INNER(a, c), b)
          SELECT * FROM a, b WHERE (k = j AND x = 1 AND y = 2) OR (k = j AND x = 3) | INNER(where(a), b)
          SELECT * FROM a LEFT JOIN b ON k = j WHERE y > 1 | INNER(a, where(b))
          SELECT * FROM a LEFT JOIN b ON k = j AND x > 1 WHERE y IS NULL | where(LEFT(a, b))
          SELECT * FROM a FULL JOIN b ON k = j WHERE x > 1 | LEFT(where(a), b)
          SELECT * FROM a JOIN b ON k = j WHERE 1 / x > 0 | where(INNER(a, b))
          SELECT k FROM a GROUP BY k HAVING k > 1 AND COUNT(*) > 1 | where(group(where(a)))
          SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE j = k AND y > 1) | SEMI(a, where(b))
          SELECT * FROM a WHERE k NOT IN (SELECT j FROM b) | keyless ANTI(ANTI(a, b), group(b))
          SELECT * FROM a WHERE x > (SELECT AVG(y) FROM b WHERE j = k) | INNER(a, group(b))
          """)
  void plansKeyedJoinsOverFilteredInputs(String query, String shape) {
    assertEquals(
        shape, shape(Optimizer.optimize(List.of(sql.plan(query)), PlanOptions.STREAMING).get(0)));
  }

  private static String shape(PlanNode node) {
    String inputs = node.inputs().stream().map(MovedFiltersTest::shape).collect(joining(", "));
    if (node instanceof Scan scan) {
      return scan.table().name();
    } else if (node instanceof Join join) {
      boolean keyed =
          Exprs.conjuncts(join.condition()).stream()
              .anyMatch(term -> !Conditions.equated(term).isEmpty());
      return (keyed ? "" : "keyless ") + join.type() + "(" + inputs + ")";
    } else if (node instanceof Calc calc && calc.condition() != null) {
      return "where(" + inputs + ")";
    }
    return node instanceof Aggregate ? "group(" + inputs + ")" : inputs;
  }
}
