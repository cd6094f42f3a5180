package dev.millrace.runtime.window;

import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import java.util.List;

/**
 * CUMULATE. Each key has a running total for the windows that share a start. A slice is merged into
 * it once, when its step closes, and rows that come after that go straight to the total.
 */
final class CumulatingGroups extends SlicedGroups {
  /**
   * A total's key begins with its windows' start plus this, since slices start on a millisecond.
   */
  private static final int TOTAL = 1;

  /** In a total, the length of the next window to give; zero while it has no timer. */
  private final int dueField;

  private final Key key = new Key();

  CumulatingGroups(WindowedAggregate spec, OperatorContext context) {
    super(spec, context, List.of(EntryShape.Sort.WORD, EntryShape.Sort.WORD));
    dueField = groups.spareField + 1;
  }

  @Override
  long targetBehind(long sliceStart) {
    return shape.startOf(sliceStart + 1) + TOTAL;
  }

  @Override
  void schedule(Key slice, long ordinal) {
    long end = slicer.firstOpenEnd(slice.words[0]);
    long start = shape.startOf(end);
    long total = groups.table.open(sibling(slice, start + TOTAL));
    long due = groups.table.get(total, dueField);
    if (due == 0 || end - start < due) {
      groups.table.set(total, dueField, end - start);
      slicer.await(end, ordinal, key);
    }
  }

  @Override
  public boolean onTimer(Key totalKey, long time, long ordinal) {
    long total = groups.table.find(totalKey);
    if (total == KeyedTable.NONE) {
      return true;
    }
    long start = totalKey.words[0] - TOTAL;
    long end = start + groups.table.get(total, dueField);
    if (slicer.clock.lastTimeBefore(end) > time) {
      return true;
    }
    groups.table.set(total, dueField, end - start + shape.step());
    long slice = groups.table.find(sibling(totalKey, end - shape.step()));
    if (slice != KeyedTable.NONE) {
      groups.kernel.merge(total, slice);
      groups.remove(slice);
    }
    results.add(total, totalKey, 1, start, end, time);
    if (end - start < shape.size()) {
      return slicer.goOn(end + shape.step(), totalKey, time, ordinal);
    }
    groups.remove(total);
    return true;
  }

  private Key sibling(Key of, long firstWord) {
    return key.clear(of.group).add(firstWord).add(of.words, 1, of.length - 1);
  }
}
