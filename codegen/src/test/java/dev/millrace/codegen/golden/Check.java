package dev.millrace.codegen.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** How a case's output is compared with its answer. */
enum Check {
  /** Every change, in order. */
  CHANGELOG,
  /** The table that the changes add up to, as sorted rows. */
  FINAL,
  /** The rows, in order. */
  ORDERED,
  /** A statement fails, and its message holds each line of the answer. */
  ERROR;

  private static final int KIND_LENGTH = "+I".length();
  private static final Comparator<String> BY_CODE_POINT =
      Comparator.comparing(row -> row.codePoints().toArray(), Arrays::compare);

  void verify(Output output, List<String> expected) {
    if (this == ERROR) {
      assertThat(output.errors()).as("errors").isNotEmpty();
      expected.forEach(assertThat(String.join("\n", output.errors()))::containsIgnoringCase);
      return;
    }
    assertThat(output.errors()).as("errors").isEmpty();
    List<String> actual =
        switch (this) {
          case FINAL -> finalTable(output.changes());
          case ORDERED -> output.changes().stream().map(Check::row).toList();
          default -> output.changes();
        };
    assertThat(actual).containsExactlyElementsOf(expected);
  }

  static List<String> finalTable(List<String> changes) {
    Multiset<String> table = TreeMultiset.create(BY_CODE_POINT);
    for (String change : changes) {
      if (change.startsWith("+")) {
        table.add(row(change));
      } else if (!table.remove(row(change))) {
        throw new AssertionError(change + " retracts a row that is not there, in " + changes);
      }
    }
    return List.copyOf(table);
  }

  private static String row(String change) {
    return change.substring(KIND_LENGTH);
  }
}
