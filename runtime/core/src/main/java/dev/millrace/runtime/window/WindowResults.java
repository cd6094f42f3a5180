package dev.millrace.runtime.window;

import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.aggregate.Groups;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.operator.Output;

/** Gives the row of a group whose window has closed. */
final class WindowResults {
  private final Groups groups;
  private final Output output;
  private final KeyCodec codec;
  private final int firstBound;

  WindowResults(Aggregation aggregation, Groups groups, Output output) {
    this.groups = groups;
    this.output = output;
    codec = new KeyCodec(aggregation.keys());
    firstBound = Bounds.firstColumn(aggregation.outputTypes());
  }

  /** The group's key begins at word {@code keyFrom}. A group without rows gives nothing. */
  void add(long entry, Key key, int keyFrom, long start, long end, long time) {
    if (!groups.isEmpty(entry)) {
      int row = output.addForTimer(Kinds.INSERT);
      Batch batch = output.batch();
      codec.decode(key, keyFrom, batch, 0, row);
      groups.kernel.write(entry, batch.columns, row);
      Bounds.write(batch.columns, firstBound, row, start, end, time);
    }
  }
}
