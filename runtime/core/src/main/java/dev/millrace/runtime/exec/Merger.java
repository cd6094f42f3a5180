package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.OutputPart;
import dev.millrace.runtime.type.Layout;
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
  private final int width;
  private final int capacity;
  private final @Nullable OutputPart[] heads;
  private final Column[] sources;
  private final SliceSpans spans;
  private int[] pickedLanes = new int[0];
  private int[] pickedRows = new int[0];
  private int nextMark;
  private long lastWatermark = Marks.NONE;

  Merger(OperatorSpec spec, JobContext context, int partitions) {
    this.spec = spec;
    this.pool = context.pool(spec.outputTypes());
    this.width = spec.outputTypes().size();
    this.capacity = context.tuning().batchRows();
    this.lanes = Stream.generate(Lane::new).limit(partitions).toArray(Lane[]::new);
    this.heads = new OutputPart[partitions];
    this.sources = new Column[partitions];
    this.spans = new SliceSpans(partitions);
  }

  /** Adds to {@code merged} what is certain to come next. Returns whether the step is finished. */
  boolean merge(Marks marks, List<Batch> merged) {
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
          live == 1 && only.row == 0 ? passOn(only.parts.removeFirst(), marks) : interleave(marks));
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
  private Batch interleave(Marks marks) {
    int available = 0;
    for (int i = 0; i < lanes.length; i++) {
      OutputPart head = lanes[i].parts.peekFirst();
      heads[i] = head;
      available += head == null ? 0 : head.batch().size - lanes[i].row;
    }
    int most = Math.min(capacity, available);
    if (pickedRows.length < most) {
      pickedLanes = new int[Math.min(capacity, 2 * most)];
      pickedRows = new int[pickedLanes.length];
    }
    Batch batch = pool.take();
    batch.reserve(most);
    for (boolean goesOn = true; goesOn && batch.size < most; ) {
      int index = firstLane(marks);
      Lane lane = lanes[index];
      OutputPart head = Objects.requireNonNull(heads[index]);
      placeMarks(marks, position(marks, head.causes[lane.row]), batch, batch.size);
      batch.kinds[batch.size] = head.batch().kinds[lane.row];
      pickedLanes[batch.size] = index;
      pickedRows[batch.size++] = lane.row++;
      goesOn = lane.row < head.batch().size || (lane.complete && lane.parts.size() == 1);
    }
    for (int column = 0; column < width; column++) {
      copy(column, batch);
    }
    for (Lane lane : lanes) {
      if (!lane.parts.isEmpty() && lane.row == lane.parts.getFirst().batch().size) {
        lane.parts.removeFirst().unwrap().release();
        lane.row = 0;
      }
    }
    return batch;
  }

  private int firstLane(Marks marks) {
    int first = -1;
    long firstPosition = Long.MAX_VALUE;
    for (int i = 0; i < lanes.length; i++) {
      OutputPart head = heads[i];
      if (head != null && lanes[i].row < head.batch().size) {
        long position = position(marks, head.causes[lanes[i].row]);
        if (position < firstPosition || (position == firstPosition && timerIsEarlier(i, first))) {
          first = i;
          firstPosition = position;
        }
      }
    }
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

  private void copy(int column, Batch batch) {
    Column target = batch.columns[column];
    boolean plain = target.layout != Layout.WIDE;
    for (int i = 0; i < lanes.length; i++) {
      OutputPart head = heads[i];
      if (head != null) {
        sources[i] = head.batch().columns[column];
        plain &= !sources[i].hasNulls;
      }
    }
    if (plain) {
      for (int row = 0; row < batch.size; row++) {
        target.words[row] = sources[pickedLanes[row]].words[pickedRows[row]];
      }
    }
    if (!plain
        || (target.layout == Layout.SLICE
            && !spans.copy(sources, pickedLanes, target, batch.size))) {
      for (int row = 0; row < batch.size; row++) {
        target.copy(row, sources[pickedLanes[row]], pickedRows[row]);
      }
    }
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
