package dev.millrace.codegen.golden;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.millrace.codegen.golden.BacktrackingMatcher.Row;
import dev.millrace.codegen.golden.BacktrackingMatcher.Rule;
import dev.millrace.codegen.golden.BacktrackingMatcher.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** MATCH_RECOGNIZE against a naive matcher, on runs long enough for attempts to loop together. */
class RandomPatternsTest {
  private static final int ANY = Integer.MAX_VALUE;
  private static final int KEYS = 2;
  private static final int[][] BOUNDS = {
    {1, 1}, {1, ANY}, {1, ANY}, {2, ANY}, {2, 2}, {0, ANY}, {0, ANY}, {0, 1}, {1, 3}, {0, 2}
  };

  /** The first so many bounds may end a pattern. */
  private static final int LAST_BOUNDS = 5;

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("patterns", 120));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsWhatBacktrackingFinds(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    int count = 2 + random.nextInt(3);
    List<Step> steps = IntStream.range(0, count).mapToObj(i -> step(random, i, count)).toList();
    int within = random.nextBoolean() ? ANY : 2 + random.nextInt(25);
    boolean pastLastRow = random.nextBoolean();
    List<String> lines = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int key = 0; key < KEYS; key++) {
      List<Row> rows = rows(random);
      for (Row row : rows) {
        lines.add("%d,%d,%d,%d,%d".formatted(key, row.id(), row.kind(), row.value(), row.second()));
      }
      BacktrackingMatcher matcher = new BacktrackingMatcher(steps, within, rows);
      for (int start = 0; start < rows.size(); ) {
        Optional<List<List<Row>>> match = matcher.matchAt(start);
        if (match.isPresent()) {
          expected.add(shown(key, match.get()));
        }
        start += pastLastRow ? match.map(it -> all(it).size()).orElse(1) : 1;
      }
    }
    Collections.shuffle(lines, random);
    String query = query(steps, within, pastLastRow);
    Way way = List.of(Way.JANINO, Way.WORKERS, Way.COLD_TIER).get(seed % 3);
    Output output = run(lines, query, seed % 4 == 0 ? "batch" : "streaming", way);
    assertThat(output.errors()).as(query).isEmpty();
    assertThat(output.changes()).as(query).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void everyRowOfALongFallBeginsAMatch() throws IOException {
    int length = 150_000;
    List<String> lines =
        IntStream.rangeClosed(0, length)
            .mapToObj(i -> "0," + i + ",0," + (i < length ? -i : 0) + ",0")
            .toList();
    String query =
        """
        SELECT COUNT(*), SUM(n), MAX(top) FROM events MATCH_RECOGNIZE (ORDER BY ts, id
          MEASURES COUNT(D.id) AS n, MAX(D.v) AS top PATTERN (S D+ U)
          DEFINE D AS D.v < COALESCE(LAST(D.v, 1), S.v), U AS U.v > LAST(D.v))""";
    long matches = length - 1L;
    assertThat(run(lines, query, "batch", Way.JANINO).changes())
        .containsExactly("+I[%d, %d, -1]".formatted(matches, matches * (matches + 1) / 2));
  }

  @Test
  void refusesAnExplosionOfPartialMatches() throws IOException {
    List<String> lines = IntStream.range(0, 200).mapToObj(i -> "0," + i + ",0,0,0").toList();
    String query =
        """
        SELECT * FROM events MATCH_RECOGNIZE (ORDER BY ts MEASURES D.id AS d
          PATTERN (A+? B+? C+? D) DEFINE D AS D.v > A.v + B.v + C.v)""";
    assertThat(run(lines, query, "streaming", Way.JANINO).errors())
        .singleElement()
        .asString()
        .contains("too many partial matches", "WITHIN");
  }

  private Output run(List<String> lines, String query, String mode, Way way) throws IOException {
    Files.write(folder.resolve("events.csv"), lines);
    String table =
        """
        CREATE TABLE events (k INT, id INT, kind INT, v INT, s INT,
          ts AS TIMESTAMPADD(SECOND, s, TIMESTAMP '1969-12-31 23:59:40.000'),
          WATERMARK FOR ts AS ts - INTERVAL '1' HOUR)
        WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv');""";
    return new CaseRunner(folder, mode, way).run(List.of(table, query));
  }

  private static List<Row> rows(Random random) {
    List<Row> rows = new ArrayList<>();
    int second = 0;
    while (rows.size() < 40) {
      int kind = random.nextInt(3);
      int value = random.nextInt(20);
      int slope = random.nextInt(3) - 1;
      for (int left = random.nextInt(4) == 0 ? 16 : 1 + random.nextInt(2); left > 0; left--) {
        second += random.nextInt(2);
        value += slope;
        rows.add(new Row(rows.size(), kind, value, second));
      }
    }
    return rows;
  }

  private static Step step(Random random, int index, int count) {
    int[] bounds = BOUNDS[random.nextInt(index == count - 1 ? LAST_BOUNDS : BOUNDS.length)];
    return new Step(bounds[0], bounds[1], random.nextBoolean(), rule(random, "V" + index));
  }

  private static Rule rule(Random random, String self) {
    int kind = random.nextInt(3);
    return switch (random.nextInt(8)) {
      case 0 -> new Rule("TRUE", match -> true);
      case 1 -> new Rule("kind = " + kind, match -> last(match).kind() == kind);
      case 2 -> new Rule("kind <> " + kind, match -> last(match).kind() != kind);
      case 3 ->
          new Rule(
              "v <= COALESCE(LAST(" + self + ".v, 1), FIRST(v))",
              match -> {
                List<Row> own = Iterables.getLast(match);
                Row before = own.size() > 1 ? own.get(own.size() - 2) : all(match).get(0);
                return last(match).value() <= before.value();
              });
      case 4 ->
          new Rule(
              "SUM(" + self + ".v + 1) < 90",
              match -> sum(Iterables.getLast(match)) + Iterables.getLast(match).size() < 90);
      case 5 ->
          new Rule(
              "kind = " + kind + " OR v > V0.v",
              match ->
                  last(match).kind() == kind
                      || (!match.get(0).isEmpty()
                          && last(match).value() > Iterables.getLast(match.get(0)).value()));
      case 6 ->
          new Rule(
              "v > LAST(v, 1) AND COUNT(*) > 2",
              match -> {
                List<Row> all = all(match);
                return all.size() > 2 && last(match).value() > all.get(all.size() - 2).value();
              });
      default ->
          new Rule(
              "kind = FIRST(" + self + ".kind)",
              match -> last(match).kind() == Iterables.getLast(match).get(0).kind());
    };
  }

  private static String query(List<Step> steps, int within, boolean pastLastRow) {
    StringBuilder measures =
        new StringBuilder("FIRST(id) AS began, SUM(v) AS total, MIN(v) AS low");
    StringJoiner pattern = new StringJoiner(" ");
    StringJoiner definitions = new StringJoiner(", ");
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      measures.append(", COUNT(V%d.id) AS n%d".formatted(i, i));
      pattern.add(
          "V%d{%d,%s}%s"
              .formatted(
                  i, step.min(), step.max() == ANY ? "" : step.max(), step.reluctant() ? "?" : ""));
      definitions.add("V" + i + " AS " + step.rule().sql());
    }
    return """
    SELECT * FROM events MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts, id MEASURES %s
      AFTER MATCH SKIP %s PATTERN (%s) %s DEFINE %s)"""
        .formatted(
            measures,
            pastLastRow ? "PAST LAST ROW" : "TO NEXT ROW",
            pattern,
            within == ANY ? "" : "WITHIN INTERVAL '" + within + "' SECOND",
            definitions);
  }

  private static String shown(int key, List<List<Row>> match) {
    List<Row> all = all(match);
    int low = all.stream().mapToInt(Row::value).min().orElseThrow();
    List<Integer> values = new ArrayList<>(List.of(key, all.get(0).id(), sum(all), low));
    match.forEach(rows -> values.add(rows.size()));
    return "+I" + values;
  }

  private static List<Row> all(List<List<Row>> match) {
    return match.stream().flatMap(List::stream).toList();
  }

  private static Row last(List<List<Row>> match) {
    return Iterables.getLast(Iterables.getLast(match));
  }

  private static int sum(List<Row> rows) {
    return rows.stream().mapToInt(Row::value).sum();
  }
}
