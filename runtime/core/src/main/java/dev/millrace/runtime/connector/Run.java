package dev.millrace.runtime.connector;

import dev.millrace.runtime.batch.Batch;
import java.util.List;

/** Some thousands of consecutive rows of a split, not yet decoded. */
public interface Run {
  /**
   * Adds the rows to {@code batches}, which takes them over. Called at most once, on any thread,
   * while other runs of the same split are being decoded.
   *
   * @throws MillraceException for a bad record, naming where it is
   */
  void decode(List<Batch> batches);

  /** Where the split goes on after this run. */
  long endPosition();
}
