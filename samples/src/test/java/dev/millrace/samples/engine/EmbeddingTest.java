package dev.millrace.samples.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceException;
import dev.millrace.query.Appends;
import dev.millrace.query.Change;
import dev.millrace.query.DynamicTable;
import dev.millrace.query.Engine;
import dev.millrace.query.Input;
import dev.millrace.query.Queries;
import dev.millrace.query.Query;
import dev.millrace.samples.engine.Fixtures.Counted;
import dev.millrace.samples.engine.Fixtures.Score;
import dev.millrace.samples.engine.Fixtures.Total;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The builder, placeholders, the end of the input, and publishers. */
@Timeout(20)
class EmbeddingTest {
  private static final LocalDateTime NOON = LocalDateTime.of(2024, 3, 1, 12, 0);

  @DynamicTable(
      name = "numbers",
      options = {"connector=datagen", "number-of-rows=${rows}"})
  record Generated(long id) {}

  @DynamicTable(
      name = "saved",
      options = {"connector=filesystem", "path=${folder}/records.csv", "format=csv"})
  record Saved(String player, int points) {}

  record Moment(LocalDateTime moment) {}

  @Queries(tables = {Generated.class, Saved.class})
  @SuppressWarnings("all")
  interface Configured {
    @Query("SELECT COUNT(*) AS n FROM numbers")
    List<Counted> count();

    @Query("SELECT * FROM saved")
    Appends<Saved> saved();

    @Query("SELECT LOCALTIMESTAMP AS moment FROM numbers")
    List<Moment> now();
  }

  @Test
  void usesItsZoneClockAndPlaceholders() {
    try (Engine engine =
        Engine.builder()
            .zone(ZoneId.of("Asia/Tokyo"))
            .clock(Clock.fixed(Instant.parse("2024-03-01T03:00:00Z"), ZoneOffset.UTC))
            .threads(1)
            .placeholder("rows", "2")
            .placeholder("folder", "src/test/resources")
            .build()) {
      Configured queries = engine.queries(Configured.class);
      assertThat(queries.now()).containsExactly(new Moment(NOON), new Moment(NOON));
      List<Saved> saved = new ArrayList<>();
      queries.saved().subscribe(saved::add);
      engine.start();
      engine.await();
      assertThat(saved).hasSize(3);
    }
  }

  @Test
  void refusesAMissingOrMalformedPlaceholderWithoutShowingValues() {
    try (Engine missing = Engine.builder().placeholder("row", "hunter2").build();
        Engine malformed = Engine.builder().placeholder("rows", "$1 hunter2").build()) {
      assertThatThrownBy(missing.queries(Configured.class)::count)
          .hasMessageContainingAll("`numbers`", "${rows}", "'number-of-rows'")
          .hasMessageNotContaining("hunter2");
      assertThatThrownBy(malformed.queries(Configured.class)::count)
          .hasMessageContaining("'number-of-rows' must be a whole number")
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void refusesASettingThatComesTooLate() {
    assertThatThrownBy(() -> Engine.builder().setting("table.exec.mini-batch.enabled", "true"))
        .hasMessageContainingAll("table.exec.mini-batch.enabled", "compiled");
  }

  @Test
  void closingTheInputFiresItsWindowsAndEndsTheQueries() {
    try (Engine engine = Engine.create()) {
      Input<Score> scores = engine.input(Score.class);
      List<Counted> counts = new ArrayList<>();
      engine.queries(Fixtures.class).hourly().subscribe(counts::add);
      assertThat(engine.status()).isEqualTo(Engine.Status.NEW);
      engine.start();
      scores.add(new Score("a", 1, NOON));
      assertThat(engine.await(Duration.ofMillis(20))).isFalse();
      assertThat(engine.status()).isEqualTo(Engine.Status.RUNNING);
      scores.add(new Score("b", 1, NOON));
      scores.close();
      engine.await();
      assertThat(counts).containsExactly(new Counted(2));
      assertThat(engine.status()).isEqualTo(Engine.Status.FINISHED);
      assertThatThrownBy(() -> scores.add(new Score("c", 1, NOON))).hasMessageContaining("closed");
    }
  }

  @Test
  void aFailureReachesTheCallbackThePublisherAndAwait() throws InterruptedException {
    List<MillraceException> failures = new ArrayList<>();
    try (Engine engine = Engine.builder().onFailure(failures::add).build()) {
      Probe<Counted> probe = new Probe<>();
      engine.queries(Fixtures.class).inverses().publisher().subscribe(probe);
      engine.input(Score.class).add(new Score("a", 0, NOON));
      engine.start();
      assertThatThrownBy(engine::await).hasMessageContaining("zero");
      assertThat(failures).hasSize(1);
      assertThat(probe.signals.take()).isInstanceOf(MillraceException.class);
      assertThat(engine.status()).isEqualTo(Engine.Status.FAILED);
    }
  }

  @Test
  void aLateSubscriberGetsAllTheChanges() {
    try (Engine engine = Engine.create()) {
      Flow.Publisher<Change<Total>> totals = engine.queries(Fixtures.class).totals().publisher();
      engine.input(Score.class).addAll(List.of(new Score("a", 1, NOON), new Score("a", 2, NOON)));
      engine.start();
      Probe<Change<Total>> probe = new Probe<>();
      totals.subscribe(probe);
      probe.subscription.join().request(Long.MAX_VALUE);
      engine.finish();
      assertThat(probe.signals)
          .containsExactly(
              Change.insert(new Total("a", 1)),
              Change.update(new Total("a", 1), new Total("a", 3)),
              "complete");
    }
  }

  @Test
  void closeBreaksTheWaitForDemand() throws InterruptedException {
    Probe<Score> probe = new Probe<>();
    try (Engine engine = Engine.create()) {
      engine.queries(Fixtures.class).scores().publisher().subscribe(probe);
      engine.input(Score.class).addAll(List.of(new Score("a", 1, NOON), new Score("b", 2, NOON)));
      engine.start();
      probe.subscription.join().request(1);
      assertThat(probe.signals.take()).isEqualTo(new Score("a", 1, NOON));
    }
    assertThat(probe.signals).singleElement().asString().contains("closed before");
  }

  @Test
  void runsOnTheCallingThreadWhenAsked() {
    try (Engine engine = Engine.builder().onCallingThread().build()) {
      Input<Score> scores = engine.input(Score.class);
      List<Object> seen = new ArrayList<>();
      engine
          .queries(Fixtures.class)
          .hourly()
          .subscribe(count -> seen.addAll(List.of(count, Thread.currentThread())));
      engine.start();
      scores.addAll(Collections.nCopies(100_000, new Score("a", 1, NOON)));
      scores.add(new Score("a", 1, NOON.plusHours(1)));
      assertThat(seen).isEmpty();
      engine.flush();
      assertThat(seen).containsExactly(new Counted(100_000), Thread.currentThread());
      engine.finish();
      assertThat(seen).endsWith(new Counted(1), Thread.currentThread());
    }
  }

  @Test
  void aFailureOnTheCallingThreadStopsTheEngine() {
    try (Engine engine = Engine.builder().onCallingThread().build()) {
      engine.queries(Fixtures.class).inverses().subscribe(row -> {});
      engine.input(Score.class).add(new Score("a", 0, NOON));
      engine.start();
      assertThatThrownBy(engine::flush).hasMessageContaining("zero");
      assertThat(engine.status()).isEqualTo(Engine.Status.FAILED);
    }
  }

  private static final class Probe<T> implements Flow.Subscriber<T> {
    final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    final BlockingQueue<Object> signals = new LinkedBlockingQueue<>();

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription.complete(given);
    }

    @Override
    public void onNext(T item) {
      signals.add(item);
    }

    @Override
    public void onError(Throwable failure) {
      signals.add(failure);
    }

    @Override
    public void onComplete() {
      signals.add("complete");
    }
  }
}
