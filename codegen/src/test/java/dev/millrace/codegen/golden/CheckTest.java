package dev.millrace.codegen.golden;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Every golden case relies on these checks being able to fail. */
class CheckTest {
  private static final Output COUNTS =
      new Output(List.of("+I[b, 1]", "+I[a, 1]", "-U[b, 1]", "+U[b, 2]"), List.of());
  private static final Output FAILED = new Output(List.of(), List.of("Add a LIMIT"));

  @Test
  void finalAddsUpTheChanges() {
    Check.FINAL.verify(COUNTS, List.of("[a, 1]", "[b, 2]"));
    refuses(Check.FINAL, COUNTS, "[a, 1]", "[b, 1]", "[b, 2]");
  }

  @Test
  void finalRefusesRetractingAnAbsentRow() {
    refuses(Check.FINAL, new Output(List.of("-D[a]", "+I[a]"), List.of()), "[a]");
  }

  @Test
  void orderMatters() {
    refuses(Check.CHANGELOG, COUNTS, "+I[a, 1]", "+I[b, 1]", "-U[b, 1]", "+U[b, 2]");
    refuses(Check.ORDERED, new Output(List.of("+I[b]", "+I[a]"), List.of()), "[a]", "[b]");
  }

  @Test
  void aFailureIsNotAnEmptyAnswer() {
    refuses(Check.FINAL, FAILED);
  }

  @Test
  void errorNeedsAFailureWithEveryWord() {
    Check.ERROR.verify(FAILED, List.of("limit"));
    refuses(Check.ERROR, FAILED, "limit", "watermark");
    refuses(Check.ERROR, COUNTS);
  }

  private static void refuses(Check check, Output output, String... expected) {
    assertThatThrownBy(() -> check.verify(output, List.of(expected)))
        .isInstanceOf(AssertionError.class);
  }
}
