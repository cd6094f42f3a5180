package dev.millrace.runtime.window;

import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.Rows;

/**
 * Finds the {@linkplain WindowShape#sliceStart slice} of one row after another, quickly when it is
 * the same, and knows which of its windows are open.
 */
final class Slicer {
  final WindowShape shape;
  final WindowClock clock;
  private final OperatorContext context;

  // The slice last moved to.
  long start;
  private long end;
  private boolean hasWindows;
  private boolean allOpen;
  private boolean anyOpen;

  Slicer(WindowedAggregate spec, OperatorContext context) {
    this.context = context;
    shape = spec.shape();
    clock = Bounds.clock(spec.outputTypes(), context.job());
  }

  /** Call it when the watermark may have moved. */
  void reset() {
    end = start;
  }

  /** Moves to the slice of a row's time, and returns whether that is another. */
  boolean moveTo(long time) {
    long wall = clock.toWall(time);
    if (wall >= start && wall < end) {
      return false;
    }
    start = shape.sliceStart(wall);
    end = shape.sliceEnd(wall);
    long first = shape.firstEnd(wall);
    long last = shape.lastEnd(wall);
    hasWindows = first <= last;
    allOpen = isOpen(first);
    anyOpen = hasWindows && (allOpen || isOpen(last));
    return true;
  }

  /** Whether a row of the slice counts in any window. Reports it if it is too late for all. */
  boolean admits(Rows rows, int row) {
    if (!anyOpen && hasWindows) {
      context.late(rows, row);
    }
    return anyOpen;
  }

  /** Whether one of the slice's windows has closed. */
  boolean isBehind() {
    return !allOpen;
  }

  /** The end of the first open window that holds a time. There must be one. */
  long firstOpenEnd(long wall) {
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

  /** For {@link Operator#wakeAt}. */
  long wakeAt(long watermark) {
    return clock.nextClosing(watermark, shape.step(), shape.offset() + shape.size());
  }

  /** Sets a timer for when a window closes. */
  void await(long windowEnd, long ordinal, Key key) {
    context.state().timers().add(clock.lastTimeBefore(windowEnd), ordinal, key);
  }

  /**
   * Has a timer go on to another window, and returns what {@link Operator#onTimer} should. The
   * windows that the clock skips all close at once, so the same timer may have to run again.
   */
  boolean goOn(long windowEnd, Key key, long time, long ordinal) {
    boolean isLater = clock.lastTimeBefore(windowEnd) > time;
    if (isLater) {
      await(windowEnd, ordinal, key);
    }
    return isLater;
  }

  private boolean isOpen(long windowEnd) {
    return clock.lastTimeBefore(windowEnd) > context.watermark();
  }
}
