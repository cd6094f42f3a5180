package dev.millrace.codegen.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.property.Engine.Mode;
import java.sql.SQLException;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/**
 * A later watermark closes windows and intervals, and frees their state, while the input goes on.
 */
@AddLifecycleHook(Seeded.class)
class ClosingTest {
  @Property(tries = 40)
  void givesTheWholeAnswerAndLeavesNoState(@ForAll("punctual") Scenario scenario)
      throws SQLException {
    assertThat(leavesNoState(scenario).table()).isEqualTo(DuckDb.answer(scenario));
  }

  @Property(tries = 40)
  void lateRowsLeaveNoState(@ForAll("late") Scenario scenario) {
    assertThat(leavesNoState(scenario).onlyInserts()).as("rows are final").isTrue();
  }

  private static Changelog leavesNoState(Scenario scenario) {
    try (Engine.Live job = new Engine(scenario.query().sql(), Mode.STREAMING).start()) {
      scenario.steps().forEach(job::take);
      scenario.query().tables().forEach(table -> job.take(History.muchLater(table)));
      assertThat(job.holdsState()).as("state is left").isFalse();
      return job.changelog;
    }
  }

  @Provide
  Arbitrary<Scenario> punctual() {
    return Scenario.small(TimeGrammar::forgetfulQuery, 2, History.Kind.PUNCTUAL);
  }

  @Provide
  Arbitrary<Scenario> late() {
    return Scenario.small(TimeGrammar::forgetfulQuery, 2, History.Kind.LATE);
  }
}
