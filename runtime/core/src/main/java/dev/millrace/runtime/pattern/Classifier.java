package dev.millrace.runtime.pattern;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.value.ValueException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells whether the newest row of the current key may belong to a variable. */
final class Classifier {
  private final VariableDefinition[] definitions;
  private final @Nullable Test[] rests;
  private final @Nullable Test[] surelyHolds;
  private final @Nullable Test[] surelyFails;
  private final KeyState state;
  private final OperandReader reader;
  private long flags;

  Classifier(MatchRecognize spec, KeyState state, OperandReader reader, JobContext job) {
    this.state = state;
    this.reader = reader;
    definitions = spec.definitions().toArray(VariableDefinition[]::new);
    rests = new Test[definitions.length];
    surelyHolds = new Test[definitions.length];
    surelyFails = new Test[definitions.length];
    for (int i = 0; i < definitions.length; i++) {
      rests[i] = Test.of(definitions[i].rest(), job);
      surelyHolds[i] = Test.of(definitions[i].surelyHolds(), job);
      surelyFails[i] = Test.of(definitions[i].surelyFails(), job);
    }
  }

  /** One bit for each variable whose terms on the row alone are true. */
  long flags(Batch batch, int row) {
    long bits = 0;
    for (int i = 0; i < definitions.length; i++) {
      int column = definitions[i].flagColumn();
      bits |= (column == VariableDefinition.NO_FLAG ? 1 : batch.columns[column].words[row]) << i;
    }
    return bits;
  }

  void follow(long rowFlags) {
    flags = rowFlags;
  }

  /** Whether the attempt's current variable accepts the row. */
  boolean holds(Attempt attempt) {
    Test rest = rests[attempt.variable()];
    return flagged(attempt) && (rest == null || passes(rest, attempt));
  }

  /** See {@link VariableDefinition#surelyHolds}. */
  boolean holdsForAll(Attempt attempt) {
    int variable = attempt.variable();
    return flagged(attempt) && (rests[variable] == null || proves(surelyHolds[variable], attempt));
  }

  /** See {@link VariableDefinition#surelyFails}. */
  boolean failsForAll(Attempt attempt) {
    return !flagged(attempt) || proves(surelyFails[attempt.variable()], attempt);
  }

  private boolean flagged(Attempt attempt) {
    return (flags >>> attempt.variable() & 1) != 0;
  }

  private boolean proves(@Nullable Test test, Attempt attempt) {
    try {
      return test != null && passes(test, attempt);
    } catch (ValueException failure) {
      // The test leaves terms out, which may guard it. Each attempt's own test will tell.
      return false;
    }
  }

  private boolean passes(Test test, Attempt attempt) {
    for (int i = 0; i < test.operands.length; i++) {
      Column column = test.row.columns[i];
      column.rewind(0);
      reader.read(test.operands[i], attempt, state.endRow(), column, 0);
    }
    return test.filter.test(test.row);
  }

  /** A condition, with the one row that it is given. */
  private static final class Test {
    final Operand[] operands;
    final Predicate<Batch> filter;
    final Batch row;

    private Test(OperandFilter condition, JobContext job) {
      operands = condition.operands().toArray(Operand[]::new);
      filter = condition.filter().openForOneRow(job);
      row = new Batch(condition.operands().stream().map(Operand::type).toList());
      row.reserve(1);
      row.size = 1;
    }

    static @Nullable Test of(@Nullable OperandFilter condition, JobContext job) {
      return condition == null ? null : new Test(condition, job);
    }
  }
}
