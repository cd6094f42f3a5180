package dev.millrace.runtime.window;

import dev.millrace.runtime.aggregate.Groups;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.Keys;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.TimerQueue;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds each row to one group, that of its key in its {@linkplain WindowShape#sliceStart slice}.
 * Subclasses make windows of the slices.
 *
 * <p>A slice's key is its start, and then the row's key. Starts are whole milliseconds, so other
 * groups can share the table by adding a few microseconds.
 */
abstract class SlicedGroups implements Operator {
  final WindowShape shape;
  final WindowClock clock;
  final Groups groups;
  final WindowResults results;
  final TimerQueue timers;

  private final OperatorContext context;
  private final int timeColumn;
  private final boolean hasKeys;

  // The slice of the last row, as of the watermark: which of its windows are open.
  private long start;
  private long end;
  private boolean allOpen;
  private boolean anyOpen;

  // The keys of the rows at hand, and for each its first row and whether a window had closed.
  private final Keys keys = new Keys();
  private final Key key = new Key();
  private int[] numbers = new int[0];
  private int[] firstRows = new int[0];
  private boolean[] behind = new boolean[0];
  private long[] found = new long[0];

  // The rows that count, and the number of each one's key.
  private int[] taken = new int[0];
  private int[] keyNumbers = new int[0];

  /** The first spare field of a group is this class's. */
  SlicedGroups(WindowedAggregate spec, OperatorContext context, List<EntryShape.Sort> spare) {
    this.context = context;
    shape = spec.shape();
    timeColumn = spec.timeColumn();
    hasKeys = !spec.aggregation().keys().isEmpty();
    clock = Bounds.clock(spec.outputTypes(), context.job());
    groups = new Groups(spec.aggregation(), context.state(), spare);
    results = new WindowResults(spec.aggregation(), groups, context.output());
    timers = context.state().timers();
  }

  /** Tells of a slice that is new, or that changes although one of its windows has closed. */
  abstract void changed(Key slice, boolean isNew, long ordinal);

  /** The first word of the key that takes the rows of a slice whose first window has closed. */
  long targetBehind(long sliceStart) {
    return sliceStart;
  }

  @Override
  public final int process(Rows rows, int from, int to) {
    reserve(to - from);
    long[] times = rows.batch.columns[timeColumn].words;
    Key all = keys.begin(to - from);
    int count = 0;
    int keyCount = 0;
    end = start;
    for (int i = from; i < to; i++) {
      int row = rows.indexes[i];
      long wall = clock.toWall(times[row]);
      boolean moved = wall < start || wall >= end;
      if (moved) {
        moveTo(wall);
      }
      if (anyOpen) {
        if (moved || hasKeys) {
          rows.keys.addTo(row, all.add(allOpen ? start : targetBehind(start)));
          keys.end(keyCount, rows.keys.group(row));
          behind[keyCount] = !allOpen;
          firstRows[keyCount++] = row;
        }
        keyNumbers[count] = keyCount - 1;
        taken[count++] = row;
      } else if (shape.firstEnd(wall) <= shape.lastEnd(wall)) {
        context.late(rows, row);
      }
    }
    open(rows, keyCount);
    groups.kernel.accumulate(rows.batch, taken, hasKeys ? found : spread(count), 0, count);
    return to;
  }

  @Override
  public final long wakeAt(long watermark) {
    return clock.nextClosing(watermark, shape.step(), shape.offset() + shape.size());
  }

  /** The end of the first open window that holds a time. There must be one. */
  final long firstOpenEnd(long wall) {
    long first = shape.firstEnd(wall);
    if (isOpen(first)) {
      return first;
    }
    // Daylight saving bends the relation of ends to watermarks, but keeps its order.
    long closed = 0;
    long open = (shape.lastEnd(wall) - first) / shape.step();
    while (open - closed > 1) {
      long middle = (closed + open) >>> 1;
      if (isOpen(first + middle * shape.step())) {
        open = middle;
      } else {
        closed = middle;
      }
    }
    return first + open * shape.step();
  }

  /**
   * Has a timer go on to the window with this end, and returns what {@link #onTimer} should. The
   * windows that the clock skips all close at once, so the same timer may have to run again.
   */
  final boolean goOn(long nextEnd, Key timerKey, long time, long ordinal) {
    long next = clock.lastTimeBefore(nextEnd);
    if (next > time) {
      timers.add(next, ordinal, timerKey);
    }
    return next > time;
  }

  private boolean isOpen(long windowEnd) {
    return clock.lastTimeBefore(windowEnd) > context.watermark();
  }

  private void moveTo(long wall) {
    start = shape.sliceStart(wall);
    end = shape.sliceEnd(wall);
    long first = shape.firstEnd(wall);
    long last = shape.lastEnd(wall);
    allOpen = isOpen(first);
    anyOpen = first <= last && (allOpen || isOpen(last));
  }

  private void open(Rows rows, int keyCount) {
    KeyedTable table = groups.table;
    table.openAll(keys, numbers, 0, keyCount, found);
    for (int i = 0; i < keyCount; i++) {
      boolean isNew = table.get(found[i], groups.spareField) == 0;
      if (isNew || behind[i]) {
        table.set(found[i], groups.spareField, 1);
        changed(keys.get(i, key), isNew, rows.ordinal(firstRows[i]));
      }
    }
  }

  /** The entry of each row, where runs of rows have shared a look-up. */
  private long[] spread(int count) {
    long[] entries = groups.entries(count);
    for (int i = 0; i < count; i++) {
      entries[i] = found[keyNumbers[i]];
    }
    return entries;
  }

  private void reserve(int rows) {
    if (taken.length < rows) {
      int capacity = Math.max(rows, 2 * taken.length);
      numbers = IntStream.range(0, capacity).toArray();
      firstRows = new int[capacity];
      behind = new boolean[capacity];
      found = new long[capacity];
      taken = new int[capacity];
      keyNumbers = new int[capacity];
    }
  }
}
