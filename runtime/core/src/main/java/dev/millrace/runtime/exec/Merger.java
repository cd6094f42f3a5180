package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.OutputPart;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the partitions' output for a step into the order that one partition would have given it, and
 * places the watermarks among the rows. One thread at a time uses it.
 */
final class Merger {
  /** The parts that one partition has made for the step, and how far the first has been read. */
  static final class Lane {
    final ArrayDeque<OutputPart> parts = new ArrayDeque<>();

    /** Whether the partition has finished the step. */
    boolean complete;

    private int row;
  }

  final Lane[] lanes;
  private final OperatorSpec spec;
  private final BatchPool pool;

  private final int capacity;
  private final @Nullable OutputPart[] heads;
  private final PickedRows picked;

  // The position of each lane's next row, and the least of them but for the first lane's.
  private final long[] positions;
  private long secondPosition;
  private int nextMark;
  private long lastWatermark = Marks.NONE;

  Merger(OperatorSpec spec, JobContext context, int partitions) {
    this.spec = spec;
    this.pool = context.pool(spec.outputTypes());

    this.capacity = context.tuning().batchRows();
    this.lanes = Stream.generate(Lane::new).limit(partitions).toArray(Lane[]::new);
    this.heads = new OutputPart[partitions];
    this.positions = new long[partitions];
    this.picked = new PickedRows(partitions, spec.outputTypes().size());
  }

  /** Adds to {@code merged} what is certain to come next. Returns whether the step is finished. */
  boolean merge(Step step, List<Batch> merged) {
    Marks marks = step.marks;
    while (true) {
      int live = 0;
      Lane only = lanes[0];
      for (Lane lane : lanes) {
        if (!lane.parts.isEmpty()) {
          live++;
          only = lane;
        } else if (!lane.complete) {
          return false;
        }
      }
      if (live == 0) {
        finish(marks, merged);
        return true;
      }
      merged.add(
          live == 1 && only.row == 0 ? passOn(only.parts.removeFirst(), marks) : interleave(step));
    }
  }

  private Batch passOn(OutputPart part, Marks marks) {
    Batch batch = part.batch();
    for (int row = 0; row < batch.size && nextMark < marks.count; row++) {
      placeMarks(marks, position(marks, part.causes[row]), batch, row);
    }
    return part.unwrap();
  }

  /** Merges until the batch is full or a part is used up. */
  private Batch interleave(Step step) {
    int available = 0;
    for (int i = 0; i < lanes.length; i++) {
      OutputPart head = lanes[i].parts.peekFirst();
      heads[i] = head;
      positions[i] =
          head == null ? Long.MAX_VALUE : position(step.marks, head.causes[lanes[i].row]);
      available += head == null ? 0 : head.batch().size - lanes[i].row;
    }
    Batch batch = pool.take();
    pick(step.marks, Math.min(capacity, available), batch);
    picked.copyTo(batch, heads, step.batch());
    for (Lane lane : lanes) {
      if (!lane.parts.isEmpty() && lane.row == lane.parts.getFirst().batch().size) {
        lane.parts.removeFirst().unwrap().release();
        lane.row = 0;
      }
    }
    return batch;
  }

  /** Takes from the first lane all the rows that come before any other lane's, again and again. */
  private void pick(Marks marks, int most, Batch batch) {
    picked.reserve(most);
    int[] pickedLanes = picked.lanes;
    int[] pickedRows = picked.rows;
    long markPosition = nextMarkPosition(marks);
    int size = 0;
    while (size < most) {
      int index = firstLane();
      Lane lane = lanes[index];
      OutputPart head = Objects.requireNonNull(heads[index]);
      int[] causes = head.causes;
      int end = head.batch().size;
      int row = lane.row;
      long position = positions[index];
      long limit = secondPosition;
      do {
        if (markPosition < position) {
          placeMarks(marks, position, batch, size);
          markPosition = nextMarkPosition(marks);
        }
        pickedLanes[size] = index;
        pickedRows[size++] = row++;
        position = row < end ? position(marks, causes[row]) : Long.MAX_VALUE;
      } while (position < limit && size < most);
      lane.row = row;
      positions[index] = position;
      if (row == end && !(lane.complete && lane.parts.size() == 1)) {
        break;
      }
    }
    batch.size = size;
  }

  private long nextMarkPosition(Marks marks) {
    return nextMark < marks.count ? position(marks, ~nextMark) : Long.MAX_VALUE;
  }

  /** Also sets {@link #secondPosition}. */
  private int firstLane() {
    int first = 0;
    long second = Long.MAX_VALUE;
    for (int i = 1; i < positions.length; i++) {
      long position = positions[i];
      long least = positions[first];
      second = Math.min(second, Math.max(position, least));
      if (position < least
          || (position == least && position != Long.MAX_VALUE && timerIsEarlier(i, first))) {
        first = i;
      }
    }
    secondPosition = second;
    return first;
  }

  /** Only timers share a position across partitions, since an input row goes to one. */
  private boolean timerIsEarlier(int lane, int otherLane) {
    OutputPart a = Objects.requireNonNull(heads[lane]);
    OutputPart b = Objects.requireNonNull(heads[otherLane]);
    int i = lanes[lane].row;
    int j = lanes[otherLane].row;
    return a.times[i] != b.times[j] ? a.times[i] < b.times[j] : a.ordinals[i] < b.ordinals[j];
  }

  private void finish(Marks marks, List<Batch> merged) {
    if (nextMark < marks.count) {
      if (merged.isEmpty()) {
        merged.add(pool.take());
      }
      Batch last = merged.get(merged.size() - 1);
      placeMarks(marks, Long.MAX_VALUE, last, last.size);
    }
    nextMark = 0;
  }

  /** Puts the marks that come before a position at a row of the output. */
  private void placeMarks(Marks marks, long position, Batch batch, int row) {
    for (; nextMark < marks.count && position(marks, ~nextMark) < position; nextMark++) {
      if (advanceTo(marks.times[nextMark])) {
        batch.marks.add(row, lastWatermark);
      }
    }
  }

  /** Takes the input's watermark, and returns whether the output's has moved. */
  boolean advanceTo(long time) {
    long before = lastWatermark;
    lastWatermark =
        Math.max(
            before, time == Marks.END || time == Marks.NONE ? time : spec.outputWatermark(time));
    return lastWatermark > before;
  }

  /** Orders the rows and marks of a step. A mark at a row comes before that row. */
  private static long position(Marks marks, int cause) {
    return cause >= 0
        ? ((long) cause << 32) | Integer.MAX_VALUE
        : ((long) marks.rows[~cause] << 32) | ~cause;
  }
}
