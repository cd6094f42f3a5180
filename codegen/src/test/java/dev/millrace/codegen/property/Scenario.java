package dev.millrace.codegen.property;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

/** A query, and what happens to the tables that it reads. */
record Scenario(Query query, List<Step> steps) {
  /** Makes a query from one seed, and one more for each operator. */
  interface Grammar {
    Query query(long seed, List<Long> operators);
  }

  Scenario {
    steps = steps.stream().filter(step -> query.tables().contains(step.table())).toList();
  }

  static Arbitrary<Scenario> small(Grammar grammar, int mostOperators, History.Kind kind) {
    return Combinators.combine(seed(), seeds(1, mostOperators), seeds(0, 90))
        .as(
            (seed, operators, steps) ->
                new Scenario(grammar.query(seed, operators), History.of(kind, 3, steps)));
  }

  /** One operator, with enough rows under a key to split and merge the nodes of its lists. */
  static Arbitrary<Scenario> large(Grammar grammar, History.Kind kind) {
    return Combinators.combine(seed(), seeds(1, 1), seeds(0, 1000))
        .as(
            (seed, operators, steps) ->
                new Scenario(grammar.query(seed, operators), History.of(kind, 150, steps)));
  }

  private static Arbitrary<Long> seed() {
    return Arbitraries.randomValue(Random::nextLong);
  }

  /** Shrinking drops seeds and leaves the others alone, so what is left stays as it was. */
  private static Arbitrary<List<Long>> seeds(int least, int most) {
    return seed()
        .list()
        .ofMinSize(least)
        .ofMaxSize(most)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  @Override
  public String toString() {
    return steps.stream()
        .map(Step::toString)
        .collect(
            Collectors.joining("\n", "\n" + query.sql() + "\n-- " + Table.COLUMNS + "\n", "\n"));
  }
}
