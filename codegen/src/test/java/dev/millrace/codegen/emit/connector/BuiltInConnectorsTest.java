package dev.millrace.codegen.emit.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.emit.Tables;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.connector.blackhole.Blackhole;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltInConnectorsTest {
  private static final List<Field> PAIR = Tables.fields(SqlType.INT, SqlType.STRING);

  @TempDir Path folder;

  private TableInfo json(String... lines) throws IOException {
    return Tables.file(PAIR, Files.write(folder.resolve("in"), List.of(lines)), "json");
  }

  private long checksum(String... lines) throws IOException {
    Blackhole blackhole = new Blackhole();
    Tables.write(json(lines), blackhole.sink(json(lines), Tables.STRESSED));
    assertThat(blackhole.rows()).isEqualTo(lines.length);
    return blackhole.checksum();
  }

  @Test
  void blackholeSeesValuesButNotOrder() throws IOException {
    String one = "{\"a\":1,\"b\":\"x\"}";
    assertThat(checksum(one, "{}"))
        .isEqualTo(checksum("{}", one))
        .isEqualTo(checksum(one) + checksum("{}"));
    assertThat(
            List.of(
                checksum(one, "{}"),
                checksum(one, "{\"a\":0}"),
                checksum(one, "{\"b\":\"\"}"),
                checksum("{\"a\":1}", "{\"b\":\"x\"}"),
                checksum(one.replace('x', 'y'), "{}")))
        .doesNotHaveDuplicates();
  }

  @Test
  void printShowsEachRowAtTheEndOfTheRound() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JobContext context =
        JobContext.builder().out(new PrintStream(out, false, StandardCharsets.UTF_8)).build();
    TableInfo print = Tables.table(PAIR, "connector", "print", "print-identifier", "p");
    try (Sink sink = Tables.sink(print, context, new JaninoCompiler())) {
      Tables.write(json("{\"a\":1,\"b\":\"é\"}", "{}"), sink);
      sink.endRound();
      assertThat(out.toString(StandardCharsets.UTF_8))
          .isEqualTo("p> +I[1, é]\np> +I[null, null]\n");
    }
  }

  @Test
  void datagenEndsWithItsShortestSequence() {
    TableInfo table =
        Tables.table(
            Tables.fields(SqlType.decimal(20, 1), SqlType.STRING),
            "connector",
            "datagen",
            "fields.a.kind",
            "sequence",
            "fields.a.start",
            "-1",
            "fields.a.end",
            "1",
            "fields.b.kind",
            "sequence",
            "fields.b.start",
            "9",
            "fields.b.end",
            "99");
    assertThat(Tables.read(table)).containsExactly("[-1.0, 9]", "[0.0, 10]", "[1.0, 11]");
  }

  @Test
  void datagenKeepsItsBounds() {
    TableInfo table =
        Tables.table(
            Tables.fields(SqlType.array(SqlType.INT), SqlType.STRING, SqlType.DATE),
            "connector",
            "datagen",
            "number-of-rows",
            "10000",
            "fields.a.length",
            "2",
            "fields.a.element.min",
            "1",
            "fields.a.element.max",
            "6",
            "fields.b.length",
            "4",
            "fields.c.null-rate",
            "1");
    assertThat(Tables.read(table))
        .hasSize(10_000)
        .allMatch(row -> row.matches("\\[\\[[1-6], [1-6]], [0-9a-f]{4}, null]"));
  }

  @Test
  void datagenHoldsBackRowsThatAreNotDue() {
    TableInfo table =
        Tables.table(
            PAIR, "connector", "datagen", "rows-per-second", "1", "number-of-rows", "10000");
    assertThat(Tables.read(table)).hasSizeBetween(1, 9999);
  }
}
