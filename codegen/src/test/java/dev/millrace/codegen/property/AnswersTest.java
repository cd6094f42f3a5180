package dev.millrace.codegen.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.property.Engine.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** The changes of a random query add up to DuckDB's answer, and none retracts an absent row. */
@AddLifecycleHook(Seeded.class)
class AnswersTest {
  @Property(tries = 60)
  void afterEachPrefix(@ForAll("relational") Scenario scenario) throws SQLException {
    Engine engine = new Engine(scenario.query().sql(), Mode.STREAMING);
    try (DuckDb duckDb = new DuckDb(scenario);
        Engine.Live job = engine.start()) {
      int taken = 0;
      for (Step step : scenario.steps()) {
        job.take(step);
        taken++;
        assertThat(job.changelog.table())
            .as("after step %d", taken)
            .isEqualTo(duckDb.answerAfter(taken));
      }
      assertThat(engine.updates() || job.changelog.onlyInserts())
          .as("append-only if so planned")
          .isTrue();
    }
  }

  @Property(tries = 40)
  void inEveryMode(@ForAll("relational") Scenario scenario) throws SQLException {
    agreesIn(scenario, Mode.values());
  }

  @Property(tries = 60)
  void withEventTime(@ForAll("timed") Scenario scenario) throws SQLException {
    agreesIn(scenario, Mode.values());
  }

  @Property(tries = 20)
  void withManyRowsUnderAKey(@ForAll("large") Scenario scenario) throws SQLException {
    agreesIn(scenario, Mode.STREAMING, Mode.BATCH);
  }

  @Property(tries = 20)
  void ofFunctionsThatLookAhead(@ForAll("analytic") Scenario scenario) throws SQLException {
    agreesIn(scenario, Mode.BATCH);
  }

  @Property(tries = 25)
  void upsertedByTheKeyOfTheQuery(@ForAll("keyed") Scenario scenario) throws SQLException {
    storeHoldsARowOfEachKey(scenario, "");
  }

  @Property(tries = 15)
  void upsertedByAnotherKey(@ForAll("unkeyed") Scenario scenario) throws SQLException {
    storeHoldsARowOfEachKey(scenario, " ON CONFLICT DO DEDUPLICATE");
  }

  private static void agreesIn(Scenario scenario, Mode... modes) throws SQLException {
    List<String> answer = DuckDb.answer(scenario);
    for (Mode mode : modes) {
      Engine engine = new Engine(scenario.query().sql(), mode);
      Changelog changelog = engine.run(scenario.steps());
      assertThat(changelog.table()).as("in %s mode", mode).isEqualTo(answer);
      if (mode == Mode.BATCH || !engine.updates()) {
        assertThat(changelog.onlyInserts()).as("only inserts in %s mode", mode).isTrue();
      }
    }
  }

  /** Where the answer has one row for a key, this says that the store equals it. */
  private static void storeHoldsARowOfEachKey(Scenario scenario, String onConflict)
      throws SQLException {
    String insert = "INSERT INTO " + Engine.STORE + " " + scenario.query().sql() + onConflict;
    try (DuckDb duckDb = new DuckDb(scenario);
        Engine.Live job = new Engine(insert, Mode.STREAMING).start()) {
      int taken = 0;
      for (Step step : scenario.steps()) {
        job.take(step);
        taken++;
        List<String> answer = duckDb.answerAfter(taken);
        Map<String, String> stored = job.changelog.upserted();
        assertThat(stored.values()).as("after step %d", taken).isSubsetOf(answer);
        assertThat(stored.keySet())
            .as("keys after step %d", taken)
            .isEqualTo(
                answer.stream()
                    .map(row -> row.substring(1, row.indexOf(',')))
                    .collect(Collectors.toSet()));
      }
    }
  }

  @Provide
  Arbitrary<Scenario> relational() {
    return Scenario.small(RelationalGrammar::query, 3, History.Kind.TIMELESS);
  }

  @Provide
  Arbitrary<Scenario> timed() {
    return Scenario.small(TimeGrammar::query, 2, History.Kind.PUNCTUAL);
  }

  @Provide
  Arbitrary<Scenario> large() {
    return Scenario.large(RelationalGrammar::query, History.Kind.TIMELESS);
  }

  @Provide
  Arbitrary<Scenario> analytic() {
    return Scenario.small(RelationalGrammar::analyticQuery, 2, History.Kind.TIMELESS);
  }

  @Provide
  Arbitrary<Scenario> keyed() {
    return Scenario.small(RelationalGrammar::keyedQuery, 2, History.Kind.TIMELESS);
  }

  @Provide
  Arbitrary<Scenario> unkeyed() {
    return Scenario.small(
        (seed, operators) ->
            Query.of(
                "SELECT * FROM $1 t WHERE k IS NOT NULL", RelationalGrammar.query(seed, operators)),
        2,
        History.Kind.TIMELESS);
  }
}
