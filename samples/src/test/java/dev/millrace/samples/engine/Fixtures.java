package dev.millrace.samples.engine;

import dev.millrace.query.Appends;
import dev.millrace.query.Decimal;
import dev.millrace.query.DynamicTable;
import dev.millrace.query.Nullable;
import dev.millrace.query.Precision;
import dev.millrace.query.Queries;
import dev.millrace.query.Query;
import dev.millrace.query.Updates;
import dev.millrace.query.Watermark;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;

/** The tables and queries that the engine's tests run. */
@Queries(
    tables = {
      Fixtures.Score.class,
      Fixtures.Everything.class,
      Fixtures.Tick.class,
      Fixtures.Best.class
    })
@SuppressWarnings("millrace:unbounded-state")
interface Fixtures {
  @DynamicTable(name = "scores")
  record Score(String player, int points, @Watermark(delay = "0s") LocalDateTime ts) {}

  @DynamicTable(name = "everything")
  record Everything(
      boolean flag,
      byte tiny,
      short small,
      @Nullable Integer medium,
      long large,
      float single,
      double twice,
      @Nullable @Decimal(precision = 5, scale = 2) BigDecimal price,
      BigDecimal wide,
      @Nullable String text,
      byte[] raw,
      LocalDate birthday,
      LocalTime alarm,
      @Precision(9) LocalDateTime precise,
      Instant moment) {}

  @DynamicTable(
      name = "ticks",
      options = {"connector=datagen", "rows-per-second=1000"})
  record Tick(long id) {}

  @DynamicTable(
      name = "records",
      options = {"connector=filesystem", "path=src/test/resources/records.csv", "format=csv"})
  record Best(String player, int points) {}

  record Total(String player, long total) {}

  record Player(String player) {}

  record Counted(long n) {}

  @Query("SELECT * FROM scores")
  Appends<Score> scores();

  @Query("SELECT player, SUM(points) AS total FROM scores GROUP BY player")
  Updates<Total> totals();

  @Query(
      "SELECT player, SUM(points) AS total FROM scores GROUP BY player HAVING SUM(points) < :below")
  Updates<Total> totalsBelow(int below);

  @Query("SELECT player FROM scores GROUP BY player ORDER BY SUM(points) DESC LIMIT 3")
  Updates<Player> podium();

  @Query(
      """
      SELECT COUNT(*) AS n FROM TABLE(TUMBLE(TABLE scores, DESCRIPTOR(ts), INTERVAL '1' HOUR))
      GROUP BY window_start, window_end""")
  Appends<Counted> hourly();

  @Query("SELECT COUNT(*) AS n FROM scores WHERE player = :player OR :player IS NULL")
  List<Counted> count(@Nullable String player);

  @Query("SELECT 100 / points AS n FROM scores")
  Appends<Counted> inverses();

  @Query("SELECT * FROM everything")
  List<Everything> everything();

  @Query("SELECT player FROM records WHERE points >= :least ORDER BY points DESC")
  List<Player> holders(int least);

  @Query("SELECT * FROM ticks")
  Appends<Tick> ticks();
}
