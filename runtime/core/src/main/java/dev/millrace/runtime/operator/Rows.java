package dev.millrace.runtime.operator;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.key.Keys;

/** One partition's share of an input batch. */
public final class Rows {
  /** Which of the operator's inputs the batch came from. */
  public final int input;

  public final Batch batch;

  /** The key of each row of the batch, by {@link OperatorSpec#keys}. */
  public final Keys keys;

  /** The partition's rows, in order. */
  public final int[] indexes;

  private final long firstOrdinal;

  public Rows(int input, Batch batch, Keys keys, int[] indexes, long firstOrdinal) {
    this.input = input;
    this.batch = batch;
    this.keys = keys;
    this.indexes = indexes;
    this.firstOrdinal = firstOrdinal;
  }

  /** How many rows came before this one, over all inputs and partitions. */
  public long ordinal(int row) {
    return firstOrdinal + row;
  }
}
