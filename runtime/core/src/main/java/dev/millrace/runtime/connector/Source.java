package dev.millrace.runtime.connector;

import java.util.List;

/** A table being read, as a set of splits. */
public interface Source extends AutoCloseable {
  /** Whether all the rows exist already, so that it is worth waiting for a split's next run. */
  boolean isBounded();

  /**
   * Opens the splits, in the order that breaks ties between them.
   *
   * @param wake tells the job, from any thread, that a split which had nothing may have rows now
   */
  List<Split> open(Runnable wake);

  @Override
  default void close() {}
}
