package dev.millrace.samples.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceException;
import dev.millrace.query.Change;
import dev.millrace.query.Engine;
import dev.millrace.query.Input;
import dev.millrace.query.View;
import dev.millrace.runtime.engine.LocalEngine;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Tuning;
import dev.millrace.samples.engine.Fixtures.Counted;
import dev.millrace.samples.engine.Fixtures.Everything;
import dev.millrace.samples.engine.Fixtures.Player;
import dev.millrace.samples.engine.Fixtures.Score;
import dev.millrace.samples.engine.Fixtures.Total;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The engine as a program sees it, with several workers and tiny batches that get poisoned. */
@Timeout(60)
class EngineTest {
  private static final LocalDateTime NOON = LocalDateTime.of(2024, 3, 1, 12, 0);
  private static final int HISTORY_BYTES = 1 << 20;

  private final Engine engine =
      new LocalEngine(JobContext.builder().tuning(new Tuning(3, 16, true)).build(), HISTORY_BYTES);
  private final Input<Score> scores = engine.input(Score.class);
  private final Fixtures queries = engine.queries(Fixtures.class);

  @AfterEach
  void closesAndLeavesNoThread() {
    engine.close();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("millrace"));
  }

  private void add(String player, int points) {
    scores.add(new Score(player, points, NOON));
  }

  @Test
  void anUpdateIsOneChangeUnlessAFilterTakesHalfOfIt() {
    List<Change<Total>> changes = new ArrayList<>();
    queries.totalsBelow(10).subscribe(changes::add);
    add("a", 1);
    add("a", 2);
    add("b", 20);
    add("a", 30);
    add("b", -15);
    engine.start();
    engine.flush();
    assertThat(changes)
        .containsExactly(
            Change.insert(new Total("a", 1)),
            Change.update(new Total("a", 1), new Total("a", 3)),
            Change.delete(new Total("a", 3)),
            Change.insert(new Total("b", 5)));
  }

  @Test
  void aViewKeepsTheOrderOfAColumnThatIsNotSelected() {
    View<String, Player> podium = queries.podium().view(Player::player);
    engine.start();
    add("a", 1);
    add("b", 2);
    add("c", 3);
    add("d", 4);
    engine.flush();
    assertThat(podium.rows()).extracting(Player::player).containsExactly("d", "c", "b");
    add("a", 9);
    add("c", 2);
    engine.flush();
    assertThat(podium.rows()).extracting(Player::player).containsExactly("a", "c", "d");
    assertThat(podium.get("b")).isEmpty();
  }

  @Test
  void flushCoversWhatEachThreadAdded() {
    View<String, Total> totals = queries.totals().view(Total::player);
    engine.start();
    IntFunction<Runnable> producer =
        id ->
            () -> {
              for (int i = 1; i <= 20_000; i++) {
                add("p" + id, 1);
                if (i % 1000 == 0) {
                  engine.flush();
                  assertThat(totals.get("p" + id)).contains(new Total("p" + id, i));
                }
              }
            };
    IntStream.range(0, 4)
        .mapToObj(
            id -> CompletableFuture.runAsync(producer.apply(id), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(totals.rows()).hasSize(4);
  }

  @Test
  void aSlowSubscriberHoldsTheInputBack() throws InterruptedException {
    int rows = 100_000;
    Semaphore allowed = new Semaphore(0);
    queries.scores().subscribe(score -> allowed.acquireUninterruptibly());
    engine.start();
    Thread producer = new Thread(() -> IntStream.range(0, rows).forEach(i -> add("a", i)));
    producer.start();
    producer.join(300);
    boolean heldBack = producer.isAlive();
    allowed.release(rows);
    producer.join();
    engine.flush();
    assertThat(heldBack).isTrue();
    assertThat(allowed.availablePermits()).isZero();
  }

  @Test
  void finishFiresOpenWindowsAndEndsEndlessSources() throws InterruptedException {
    List<Counted> hours = new ArrayList<>();
    CountDownLatch ticked = new CountDownLatch(1);
    queries.hourly().subscribe(hours::add);
    queries.ticks().subscribe(tick -> ticked.countDown());
    engine.start();
    add("a", 1);
    ticked.await();
    engine.finish();
    assertThat(hours).containsExactly(new Counted(1));
    assertThatThrownBy(() -> add("a", 1)).hasMessageContaining("the engine has finished");
  }

  @Test
  void closeDeliversWhatWasAddedButFiresNoWindow() {
    List<Object> seen = new ArrayList<>();
    queries.hourly().subscribe(seen::add);
    queries.scores().subscribe(seen::add);
    engine.start();
    add("a", 1);
    engine.close();
    assertThat(seen).containsExactly(new Score("a", 1, NOON));
  }

  @Test
  void aTableThatIsNotFedIsReadByItsConnector() {
    assertThat(queries.holders(4)).containsExactly(new Player("bo"), new Player("cy"));
    assertThat(queries.holders(10)).isEmpty();
  }

  @Test
  void aBatchQuerySeesTheRowsAddedSoFarUpToALimit() {
    View<String, Total> totals = queries.totals().view(Total::player);
    add("a", 1);
    assertThat(queries.count("a")).containsExactly(new Counted(1));
    engine.start();
    add("b", 1);
    assertThat(queries.count(null)).containsExactly(new Counted(2));

    IntStream.range(0, HISTORY_BYTES / 16).forEach(i -> add("a", 1));
    assertThatThrownBy(() -> queries.count("a"))
        .hasMessageContaining("needs all the rows added to `scores`");
    engine.flush();
    assertThat(totals.get("a")).contains(new Total("a", 1 + HISTORY_BYTES / 16));
  }

  @Test
  void everyTypeComesBackAsItWentInAndAMisfitLeavesNoTrace() {
    Input<Everything> input = engine.input(Everything.class);
    Everything full = everything(7, new BigDecimal("-999.99"), "naïve 😀");
    Everything nulls = everything(null, null, null);
    assertThatThrownBy(() -> input.add(everything(null, new BigDecimal("999.995"), "")))
        .isInstanceOf(MillraceException.class)
        .hasMessageContaining("999.995 does not fit DECIMAL(5, 2)");
    input.addAll(List.of(full, nulls));
    assertThat(queries.everything()).usingRecursiveComparison().isEqualTo(List.of(full, nulls));
    assertThatThrownBy(() -> add(null, 1)).hasMessageContaining("Score.player is null");
  }

  private static Everything everything(Integer medium, BigDecimal price, String text) {
    return new Everything(
        true,
        (byte) -1,
        (short) -2,
        medium,
        Long.MIN_VALUE,
        0.1f,
        -0.3,
        price,
        new BigDecimal("-12345678901234567890.123456789012345678"),
        text,
        new byte[] {0, -1},
        LocalDate.of(1969, 12, 31),
        LocalTime.parse("23:59:59.999"),
        LocalDateTime.parse("1969-12-31T23:59:59.123456789"),
        Instant.parse("1900-01-01T00:00:00.001Z"));
  }

  @Test
  void aQueryFailureReachesFlushInputsAndViews() {
    View<Long, Counted> inverses = queries.inverses().view(Counted::n);
    engine.start();
    add("a", 0);
    assertThatThrownBy(engine::flush)
        .isInstanceOf(MillraceException.class)
        .hasMessageContaining("zero");
    assertThatThrownBy(() -> add("a", 1)).hasMessageContaining("the engine has stopped");
    assertThatThrownBy(inverses::rows).hasMessageContaining("the engine has stopped");
  }

  @Test
  void aSubscriberFailureThatNobodySawIsThrownByClose() {
    RuntimeException bug = new IllegalArgumentException("mine");
    queries
        .scores()
        .subscribe(
            score -> {
              throw bug;
            });
    engine.start();
    add("a", 1);
    assertThatThrownBy(engine::close)
        .hasMessageContaining("Fixtures.scores")
        .rootCause()
        .isSameAs(bug);
  }

  @Test
  void aCallbackCannotWaitForTheEngine() {
    queries.scores().subscribe(score -> engine.flush());
    engine.start();
    add("a", 1);
    assertThatThrownBy(engine::flush).hasMessageContaining("a callback cannot call it");
  }

  @Test
  void aViewRefusesAKeyThatIsNotUnique() {
    queries.totals().view(Total::total);
    add("a", 1);
    add("b", 1);
    engine.start();
    assertThatThrownBy(engine::flush).hasMessageContaining("2 rows have the view's key 1");
  }

  @Test
  void callsOutOfOrderSayWhatComesFirst() {
    assertThatThrownBy(engine::flush).hasMessage("call start() before flush()");
    engine.start();
    assertThatThrownBy(() -> queries.scores().subscribe(score -> {}))
        .hasMessageContaining("must come before");
    assertThatThrownBy(() -> engine.queries(Runnable.class))
        .hasMessageContaining("millrace-processor");
  }

  @Test
  void aTableWithoutAConnectorMustBeFed() {
    assertThatThrownBy(queries::everything)
        .isInstanceOf(MillraceException.class)
        .hasMessageContaining("everything");
  }
}
