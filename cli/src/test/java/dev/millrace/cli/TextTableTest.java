package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cli.TextTable.Column;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
  private final StringWriter text = new StringWriter();
  private final TextTable table =
      new TextTable(
          new PrintWriter(text), List.of(new Column("name", false), new Column("n", true)));

  @Test
  void alignsWideAndControlCharacters() {
    table.add(List.of("東京都", "7"));
    table.add(List.of("a\nb", "100"));
    table.finish();

    assertThat(text.toString().lines())
        .containsExactly(
            "+--------+-----+",
            "| name   |   n |",
            "+--------+-----+",
            "| 東京都 |   7 |",
            "| a\\nb   | 100 |",
            "+--------+-----+");
  }

  @Test
  void drawsALongResultBeforeItEndsAndCutsNothing() {
    for (int i = 0; i < 5000; i++) {
      table.add(List.of("x", "1"));
    }
    table.add(List.of("wider than its column", "1"));

    assertThat(text.toString()).contains("| wider than its column | 1 |");
  }
}
