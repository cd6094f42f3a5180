package dev.millrace.codegen.golden;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Merging slices and sessions gives what labelling each row and then grouping gives, on rows that
 * are out of order or late, and that pass both changes of a zone's clock.
 */
class WindowSlicingTest {
  private static final List<String> TABLES =
      List.of(
          """
          SET 'table.local-time-zone' = 'Europe/Berlin';
          CREATE TABLE t (id INT, k INT, s STRING, v INT, secs BIGINT,
            ts AS TO_TIMESTAMP_LTZ(secs * 1000, 3), WATERMARK FOR ts AS ts - INTERVAL '20' MINUTE)
            WITH ('connector' = 'filesystem', 'path' = '${dir}', 'format' = 'csv');
          """);

  /** A bound inside an aggregate makes the planner label the rows. */
  private static final String QUERY =
      """
      SELECT k, window_start, window_end, window_time, COUNT(*), SUM(v), MAX(s), COUNT(DISTINCT s),
        SUM(DISTINCT v) FILTER (WHERE id > 50), %s
      FROM %s GROUP BY k, window_start, window_end, window_time""";

  @TempDir static Path folder;

  @BeforeAll
  static void writeRows() throws IOException {
    Random random = new Random(11);
    StringBuilder rows = new StringBuilder();
    int id = 0;
    for (String start : List.of("2024-03-30T22:00:00Z", "2024-10-26T22:00:00Z")) {
      long now = Instant.parse(start).getEpochSecond();
      for (int i = 0; i < 200; i++) {
        now += 60L * random.nextInt(4);
        rows.append(
            "%d,%s,name %d,%d,%d\n"
                .formatted(
                    id++,
                    random.nextInt(5) == 0 ? "" : Integer.toString(random.nextInt(2)),
                    random.nextInt(12),
                    random.nextInt(30),
                    now - 60L * random.nextInt(random.nextInt(4) == 0 ? 120 : 25)));
      }
    }
    Files.writeString(folder.resolve("rows"), rows);
  }

  static Stream<Arguments> windows() {
    return Stream.of(
            window("HOP", "t", 10, 30),
            window("HOP", "t", 7, 17, -3),
            window("HOP", "t", 15, 4, 2),
            window("HOP", "t", 2, 141, 1),
            window("CUMULATE", "t", 10, 120, 5),
            window("SESSION", "t PARTITION BY k", 3),
            window("SESSION", "t PARTITION BY k", 8))
        .flatMap(window -> Stream.of("streaming", "batch").map(mode -> Arguments.of(window, mode)));
  }

  @ParameterizedTest
  @MethodSource("windows")
  void mergingEqualsLabelling(String window, String mode) {
    String merging = QUERY.formatted("window_end", window);
    String labelling = QUERY.formatted("MIN(window_end)", window);
    Output merged = run(mode, Way.JANINO, merging);
    Output labelled = run(mode, Way.JANINO, labelling);
    assertThat(merged.changes())
        .hasSizeGreaterThan(10)
        .allMatch(change -> change.startsWith("+I"))
        .containsExactlyInAnyOrderElementsOf(labelled.changes());
    for (Way way : List.of(Way.WORKERS, Way.COLD_TIER)) {
      assertThat(run(mode, way, merging)).isEqualTo(merged);
    }
    assertThat(run(mode, Way.WORKERS, labelling)).isEqualTo(labelled);
  }

  private static String window(String kind, String table, int... minutes) {
    return Arrays.stream(minutes)
        .mapToObj("INTERVAL '%d' MINUTE"::formatted)
        .collect(Collectors.joining(", ", kind + "(TABLE " + table + ", DESCRIPTOR(ts), ", ")"));
  }

  private static Output run(String mode, Way way, String query) {
    CaseRunner runner = new CaseRunner(folder, mode, way);
    assertThat(runner.run(TABLES).errors()).isEmpty();
    Output output = runner.run(List.of(query));
    assertThat(output.errors()).isEmpty();
    return output;
  }
}
