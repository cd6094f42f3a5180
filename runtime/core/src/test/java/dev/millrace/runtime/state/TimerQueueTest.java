package dev.millrace.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.batch.Marks;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimerQueueTest {
  private record Timer(long time, long ordinal, long key) {}

  @Test
  void firesByTimeAndThenOrdinalThroughRestores() {
    Fixture state = new Fixture();
    Random random = new Random(3);
    PriorityQueue<Timer> model =
        new PriorityQueue<>(
            Comparator.comparingLong(Timer::time).thenComparingLong(Timer::ordinal));
    long watermark = -500;
    for (int step = 1; step <= 30_000; step++) {
      Timer timer =
          new Timer(watermark + 1 + random.nextInt(40), random.nextLong(), random.nextInt(500));
      state.store.timers().add(timer.time, timer.ordinal, Fixture.key(timer.key));
      model.add(timer);
      if (step % 1_111 == 0) {
        state.restore();
      }
      watermark = step == 30_000 ? Marks.END : watermark + (random.nextInt(30) == 0 ? 1 : 0);
      TimerQueue timers = state.store.timers();
      while (timers.poll(watermark)) {
        assertThat(new Timer(timers.time(), timers.ordinal(), timers.key().words[0]))
            .isEqualTo(model.poll());
      }
      assertThat(timers.nextTime()).isEqualTo(model.isEmpty() ? Marks.END : model.peek().time);
    }
    assertThat(state.store.isEmpty()).isTrue();
  }
}
