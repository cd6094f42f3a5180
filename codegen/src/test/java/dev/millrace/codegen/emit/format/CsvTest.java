package dev.millrace.codegen.emit.format;

import static dev.millrace.codegen.emit.Tables.fields;
import static dev.millrace.runtime.type.SqlType.BIGINT;
import static dev.millrace.runtime.type.SqlType.INT;
import static dev.millrace.runtime.type.SqlType.STRING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.millrace.codegen.emit.Tables;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvTest {
  private static final List<Field> PAIR = fields(INT, STRING);

  @TempDir Path folder;

  private TableInfo csv(List<Field> fields, String text, String... options) throws IOException {
    return Tables.file(fields, Files.writeString(folder.resolve("in.csv"), text), "csv", options);
  }

  @Test
  void agreesWithFastCsvAcrossRuns() throws IOException {
    List<Field> fields = fields(STRING, BIGINT, SqlType.timestamp(3), SqlType.DOUBLE, STRING);
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      Path in = folder.resolve("in" + seed);
      List<List<String>> rows = new ArrayList<>();
      try (CsvWriter writer =
          CsvWriter.builder()
              .lineDelimiter(seed % 2 == 0 ? LineDelimiter.LF : LineDelimiter.CRLF)
              .quoteStrategy(seed < 2 ? QuoteStrategies.EMPTY : QuoteStrategies.ALWAYS)
              .build(in)) {
        for (int i = 0; i < 12_000; i++) {
          rows.add(
              Stream.of(
                      RandomText.next(random),
                      RandomText.integer(random),
                      RandomText.timestamp(random),
                      random.nextInt(10_000) / 100.0,
                      RandomText.next(random))
                  .map(String::valueOf)
                  .toList());
          writer.writeRecord(rows.get(i));
        }
      }
      TableInfo table = Tables.file(fields, in, "csv");
      assertThat(Tables.read(table)).isEqualTo(rows.stream().map(String::valueOf).toList());
      assertThat(Tables.read(table, List.of(3, 1), new JaninoCompiler()))
          .isEqualTo(rows.stream().map(row -> List.of(row.get(3), row.get(1)).toString()).toList());

      Path out = folder.resolve("out" + seed);
      Tables.copy(table, Tables.file(fields, out, "csv"), new JaninoCompiler());
      try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(Tables.text(out))) {
        assertThat(
                reader.stream()
                    .map(row -> row.getField(0) + row.getField(1) + row.getField(4))
                    .toList())
            .isEqualTo(rows.stream().map(row -> row.get(0) + row.get(1) + row.get(4)).toList());
      }
      String[] escaped = {
        "csv.escape-character",
        "\\",
        "csv.allow-comments",
        "true",
        "csv.disable-quote-character",
        String.valueOf(seed < 2)
      };
      TableInfo odd = Tables.file(fields, folder.resolve("odd" + seed), "csv", escaped);
      Tables.copy(table, odd, new JaninoCompiler());
      assertThat(Tables.read(odd)).isEqualTo(Tables.read(table));
    }
  }

  @Test
  void readsFilesAsPeopleSaveThem() throws IOException {
    for (String text :
        List.of(
            "1,x\n,y",
            "\uFEFF1,x\r\n,y\r\n",
            "\n1,x\n\n  \n,y\n\n",
            "1,x\r,y\r",
            "a, b\n1, x\n, y",
            "\" 1 \",\"x\" \n\"\",y,\n",
            "a,b\n1.0,x\n,y",
            "B ,other,A\nx,0,1\ny,0,\n")) {
      assertThat(Tables.read(csv(PAIR, text))).as(text).containsExactly("[1, x]", "[null, y]");
    }
    assertThat(Tables.read(csv(PAIR, ""))).isEmpty();
    assertThat(Tables.read(csv(PAIR, "a,b"))).isEmpty();
  }

  @Test
  void followsTheHeaderOption() throws IOException {
    List<Field> strings = fields(STRING, STRING, STRING);
    assertThat(Tables.read(csv(strings, "a,b,c", "csv.header", "false")))
        .containsExactly("[a, b, c]");
    assertThat(Tables.read(csv(PAIR, "n,s\n1,x", "csv.header", "true"))).containsExactly("[1, x]");
    assertThatThrownBy(() -> Tables.read(csv(strings, "b,a,z\n1,2,3")))
        .hasMessageContaining("line 1: the header has no column `c`");
  }

  @Test
  void doesNotTakeItsOwnRowForAHeader() throws IOException {
    List<Field> strings = fields(STRING, STRING);
    TableInfo out = Tables.file(strings, folder.resolve("out"), "csv");
    Tables.copy(csv(strings, "a,b", "csv.header", "false"), out, new JaninoCompiler());
    assertThat(Tables.read(out)).containsExactly("[a, b]");
  }

  @Test
  void tellsTheNullLiteralFromAValue() throws IOException {
    assertThat(Tables.read(csv(PAIR, "-1,-1\n-10,\"-1\"", "csv.null-literal", "-1")))
        .containsExactly("[null, null]", "[-10, -1]");
    assertThat(Tables.read(csv(PAIR, "NA,NA\n1,NO", "csv.null-literal", "NA")))
        .containsExactly("[null, null]", "[1, NO]");
  }

  @Test
  void readsAndWritesArraysAndRows() throws IOException {
    List<Field> fields = fields(SqlType.array(INT), SqlType.row(PAIR));
    TableInfo in = csv(fields, "1;;3,4;x\n\"\",\n");
    assertThat(Tables.read(in)).containsExactly("[[1, null, 3], +I[4, x]]", "[[], null]");
    Tables.copy(in, Tables.file(fields, folder.resolve("out"), "csv"), new JaninoCompiler());
    assertThat(Tables.text(folder.resolve("out"))).isEqualTo("1;;3,4;x\n\"\",\n");
  }

  @Test
  void namesFileLineColumnAndValue() {
    Map.of(
            "many,x", ", column `a`: 'many' is not an integer",
            "2147483648,x", ", column `a`: '2147483648' is out of range for INT",
            "3.9,x", ", column `a`: '3.9' is not an integer",
            "1;x", ": the record '1;x' has 1 of 2 cells\n  fix: set 'csv.field-delimiter'",
            "1,x,y", ": the record has more than 2 cells",
            "1,\"x\"y", ": 'y' follows a closing quote",
            "1,\"x\n2,y", ": a quote opens here, and is never closed")
        .forEach(
            (line, message) ->
                assertThatThrownBy(
                        () ->
                            Tables.read(csv(PAIR, "1,\"two\r\nlines\"\r\n".repeat(50_000) + line)))
                    .hasMessageContaining("in.csv, line 100001" + message));
  }

  @Test
  void refusesOtherEncodings() throws IOException {
    Path file = Files.writeString(folder.resolve("in.csv"), "1,café", ISO_8859_1);
    assertThatThrownBy(() -> Tables.read(Tables.file(PAIR, file, "csv")))
        .hasMessageContainingAll("line 1, column `b`", "0xE9", "UTF-8");
    Files.writeString(file, "1,café", UTF_16);
    assertThatThrownBy(() -> Tables.read(Tables.file(PAIR, file, "csv")))
        .hasMessageContaining("UTF-16");
  }

  @Test
  void passesOverErrorsOnRequest() throws IOException {
    String[] lenient = {"csv.ignore-parse-errors", "true"};
    assertThat(Tables.read(csv(PAIR, "many,x\n2\n,y,\"z\n9,9\"\n4,w", lenient)))
        .containsExactly("[null, x]", "[4, w]");
    assertThatThrownBy(() -> Tables.read(csv(PAIR, "1,\"x\n2,y", lenient)))
        .hasMessageContaining("never closed");
  }

  @Test
  void refusesNullInANotNullColumn() {
    assertThatThrownBy(() -> Tables.read(csv(fields(INT.notNull(), STRING), ",x")))
        .hasMessageContainingAll("column `a`", "NOT NULL");
  }
}
