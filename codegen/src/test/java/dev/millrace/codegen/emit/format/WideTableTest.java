package dev.millrace.codegen.emit.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.emit.SourceCompiler;
import dev.millrace.codegen.emit.Tables;
import dev.millrace.codegen.golden.JavacCompiler;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WideTableTest {
  @TempDir Path folder;

  @Test
  void bothCompilersTakeAThousandColumns() throws IOException {
    List<Field> fields =
        IntStream.range(0, 1000)
            .mapToObj(i -> new Field("c" + i, i % 2 == 0 ? SqlType.INT : SqlType.STRING))
            .toList();
    List<String> cells = IntStream.range(0, 1000).mapToObj(String::valueOf).toList();
    TableInfo in =
        Tables.file(
            fields, Files.writeString(folder.resolve("in"), String.join(",", cells)), "csv");
    for (SourceCompiler compiler : List.of(new JaninoCompiler(), new JavacCompiler())) {
      for (String format : List.of("csv", "json")) {
        TableInfo out = Tables.file(fields, Files.createTempDirectory(folder, format), format);
        Tables.copy(in, out, compiler);
        assertThat(Tables.read(out, Tables.allColumns(out), compiler))
            .containsExactly(cells.toString());
        assertThat(Tables.read(out, List.of(), compiler)).containsExactly("[]");
      }
    }
  }
}
