package dev.millrace.codegen.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On thousands of rows in several files, a changelog is the same in every way, and adds up. */
class ReplayTest {
  private static final List<String> TABLE =
      List.of(
          """
          CREATE TABLE t (id INT, k INT, s STRING, v BIGINT, d DECIMAL(25, 2), ts TIMESTAMP(3),
            WATERMARK FOR ts AS ts - INTERVAL '10' SECOND)
          WITH ('connector' = 'filesystem', 'path' = '${dir}', 'format' = 'csv');
          CREATE VIEW sums AS SELECT k, s, SUM(v) AS v, MAX(d) AS d FROM t GROUP BY k, s;
          """);

  @TempDir static Path folder;

  @BeforeAll
  static void writeRows() throws IOException {
    Random random = new Random(7);
    List<StringBuilder> files = Stream.generate(StringBuilder::new).limit(3).toList();
    LocalDateTime start = LocalDateTime.of(1969, 12, 31, 23, 55, 0, 1_000_000);
    for (int id = 0; id < 1_500; id++) {
      String value = random.nextInt(10) == 0 ? "" : Integer.toString(random.nextInt(41) - 20);
      files
          .get(random.nextInt(files.size()))
          .append(
              "%d,%d,name %d,%s,%d.25,%s\n"
                  .formatted(
                      id,
                      random.nextInt(12),
                      random.nextInt(9),
                      value,
                      random.nextInt(50),
                      start.plusSeconds(id / 2 + random.nextInt(9))));
    }
    for (int i = 0; i < files.size(); i++) {
      Files.writeString(folder.resolve("part-" + i), files.get(i));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT s, COUNT(DISTINCT v), COUNT(DISTINCT v) FILTER (WHERE k > 5), AVG(d), MIN(v) FROM t GROUP BY s",
        "SELECT v, COUNT(*), MIN(s), MAX(d), SUM(DISTINCT k), COUNT(DISTINCT k, s) FROM sums GROUP BY v",
        "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC, s) AS n FROM sums) WHERE n BETWEEN 2 AND 4",
        "SELECT k, v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v) AS n FROM sums) WHERE n <= 3",
        "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY s ORDER BY d, id DESC) AS n FROM t) WHERE n <= 5",
        "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY s DESC, id) AS n FROM t) WHERE n = 1",
        "SELECT v, s FROM sums ORDER BY v, s LIMIT 70 OFFSET 3",
        """
        SELECT window_end, COUNT(*), SUM(n) FROM TABLE(TUMBLE(
          (SELECT k, window_time AS closed, COUNT(DISTINCT s) AS n
           FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '20' SECOND))
           GROUP BY k, window_start, window_end, window_time), DESCRIPTOR(closed), INTERVAL '1' MINUTE))
        GROUP BY window_start, window_end""",
        "SELECT s, TUMBLE_END(ts, INTERVAL '7' SECOND), MAX(s) FROM t GROUP BY s, TUMBLE(ts, INTERVAL '7' SECOND)"
      })
  void changelogDependsOnTheDataAlone(String query) {
    Output expected = run("streaming", Way.JANINO, query);
    assertThat(expected.changes()).isNotEmpty();
    assertThat(run("streaming", Way.WORKERS, query)).isEqualTo(expected);
    assertThat(run("streaming", Way.COLD_TIER, query)).isEqualTo(expected);

    List<String> table = Check.finalTable(run("batch", Way.WORKERS, query).changes());
    Check.FINAL.verify(expected, table);
    Check.FINAL.verify(
        run("streaming", Way.JANINO, "SET 'table.exec.mini-batch.enabled' = 'true';" + query),
        table);
  }

  private static Output run(String mode, Way way, String query) {
    CaseRunner runner = new CaseRunner(folder, mode, way);
    assertThat(runner.run(TABLE).errors()).isEmpty();
    Output output = runner.run(List.of(query));
    assertThat(output.errors()).isEmpty();
    return output;
  }
}
