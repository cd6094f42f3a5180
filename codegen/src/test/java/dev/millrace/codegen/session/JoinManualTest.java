package dev.millrace.codegen.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.connector.print.PrintSink;
import dev.millrace.runtime.job.JobContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example on the manual's page of joins is of the kind that its section names. */
class JoinManualTest {
  private static final List<String> TABLES =
      List.of(
          "orders (id INT, amount INT, currency STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)",
          "tiers (name STRING, low INT, high INT)",
          "shipments (order_id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)",
          "rates (currency STRING PRIMARY KEY NOT ENFORCED, rate INT, ts TIMESTAMP(3),"
              + " WATERMARK FOR ts AS ts)");

  @ParameterizedTest
  @ValueSource(strings = {"Regular", "Interval", "Temporal"})
  void theExampleRunsAs(String kind) throws IOException {
    Matcher example =
        Pattern.compile("## " + kind + " joins\\s+```sql\\s+([^;]+);")
            .matcher(Files.readString(Path.of("../docs/sql/joins.md")));
    assertThat(example.find()).isTrue();
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintSink sink = new PrintSink(new PrintStream(printed, true, UTF_8), "", 1);
    Session session = new Session(JobContext.builder().build());
    for (String table : TABLES) {
      String options = " WITH ('connector' = 'datagen', 'number-of-rows' = '5')";
      session.execute(SqlSpan.of("CREATE TABLE " + table + options), (columns, updates) -> sink);
    }
    session.execute(SqlSpan.of("EXPLAIN " + example.group(1)), (columns, updates) -> sink);
    assertThat(printed.toString(UTF_8)).containsIgnoringCase(kind + " join");
    session.execute(SqlSpan.of(example.group(1)), (columns, updates) -> sink);
  }
}
