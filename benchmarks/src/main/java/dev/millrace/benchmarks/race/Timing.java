package dev.millrace.benchmarks.race;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/**
 * How long a query takes on the whole input, without the job's start-up.
 *
 * @param setting the engine's settings, in words
 */
public record Timing(double millis, String setting) {
  private static final int MOST_RUNS = 7;
  private static final long ENOUGH_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** Both jobs give their own duration in nanoseconds, and are already warm. */
  public static Timing of(Callable<Long> whole, Callable<Long> empty, String setting)
      throws Exception {
    long startUp = Math.min(empty.call(), empty.call());
    return new Timing((median(whole) - startUp) / 1e6, setting);
  }

  /** A short job is run several times, since one run of it is mostly noise. */
  private static long median(Callable<Long> job) throws Exception {
    List<Long> runs = new ArrayList<>();
    long deadline = System.nanoTime() + ENOUGH_NANOS;
    do {
      System.gc(); // no run pays for the state of the one before
      runs.add(job.call());
    } while (runs.size() < MOST_RUNS && System.nanoTime() < deadline);
    Collections.sort(runs);
    return (runs.get((runs.size() - 1) / 2) + runs.get(runs.size() / 2)) / 2;
  }

  static Timing parse(List<String> lines) {
    return new Timing(Double.parseDouble(lines.get(0)), lines.get(1));
  }

  List<String> lines() {
    return List.of(Double.toString(millis), setting);
  }
}
