package dev.millrace.runtime.job;

/**
 * How a job uses the machine. None of it changes a result.
 *
 * @param threads the most threads that work at once, and the partitions of each keyed operator
 * @param batchRows the rows at which a batch counts as full
 * @param stress for tests: every worker is woken at once, and recycled memory is poisoned
 */
public record Tuning(int threads, int batchRows, boolean stress) {
  public static final int DEFAULT_BATCH_ROWS = 4096;

  public static Tuning defaults() {
    return new Tuning(Runtime.getRuntime().availableProcessors(), DEFAULT_BATCH_ROWS, false);
  }

  public Tuning withThreads(int threads) {
    return new Tuning(threads, batchRows, stress);
  }
}
