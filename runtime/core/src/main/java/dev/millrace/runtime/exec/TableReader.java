package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.connector.Run;
import dev.millrace.runtime.connector.Split;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads ahead in the splits of one table, and gives them their turns. */
final class TableReader {
  final Outlet outlet;
  final boolean bounded;
  final boolean hasWatermark;
  private final Transforms prelude;
  private final BatchPool empties;
  private final List<SplitReader> all = new ArrayList<>();

  /** The unfinished splits, in the order of their turns. */
  private final List<SplitReader> turns = new ArrayList<>();

  private final Comparator<SplitReader> order;
  private final ArrayDeque<Task> decodings = new ArrayDeque<>();
  private final int depth;
  private int runsAhead;
  private long watermark = Marks.NONE;
  private long rows;
  private boolean finished;
  private volatile boolean cutOff;

  /** {@code prelude} is null for a table without watermarks. */
  TableReader(
      boolean bounded,
      List<Split> splits,
      List<SqlType> types,
      @Nullable Transforms prelude,
      Outlet outlet,
      JobContext context) {
    this.outlet = outlet;
    this.bounded = bounded;
    this.hasWatermark = prelude != null;
    this.prelude = prelude == null ? new Transforms(context.tuning()) : prelude;
    this.empties = context.pool(types);
    this.depth = context.tuning().threads() + 1;
    for (Split split : splits) {
      all.add(new SplitReader(split, all.size()));
    }
    turns.addAll(all);
    Comparator<SplitReader> byIndex = Comparator.comparingInt(reader -> reader.index);
    // With no time to align, files are read one after another, as a changelog in parts needs.
    order =
        bounded && !hasWatermark
            ? byIndex
            : Comparator.<SplitReader>comparingLong(reader -> reader.watermark)
                .thenComparingLong(reader -> reader.rows)
                .thenComparing(byIndex);
  }

  boolean isFinished() {
    return finished;
  }

  /** From any thread: an unbounded table's splits are read no further. */
  void endInput() {
    cutOff = !bounded;
  }

  long watermark() {
    return watermark;
  }

  long rows() {
    return rows;
  }

  /** Whether the table has a turn to take now. A bounded one waits for the split that is next. */
  boolean isReady() {
    return turns.isEmpty() ? !finished : nextTurn() >= 0;
  }

  /** Whether every split has been asked in this round, and had nothing. */
  boolean isIdle(long round) {
    for (int i = 0; i < turns.size(); i++) {
      if (turns.get(i).emptyInRound != round || !turns.get(i).ahead.isEmpty()) {
        return false;
      }
    }
    return finished || !turns.isEmpty();
  }

  /** How long until a split that had nothing should be asked again. */
  long pollNanos() {
    long nanos = Long.MAX_VALUE;
    for (int i = 0; i < turns.size(); i++) {
      nanos = Math.min(nanos, turns.get(i).pollNanos);
    }
    return nanos;
  }

  /**
   * Emits the next run, and returns its number of rows.
   *
   * @throws RuntimeException the failure that reading the run met
   */
  int takeTurn(long tick) {
    long before = rows;
    if (!turns.isEmpty()) {
      SplitReader reader = turns.remove(nextTurn());
      SplitReader.PendingRun next = reader.ahead.removeFirst();
      runsAhead--;
      if (next.failure != null) {
        throw next.failure;
      } else if (next.run != null) {
        emit(reader, next.batches, tick);
        reader.position = next.run.endPosition();
        reader.undelivered = true;
        turns.add(-Collections.binarySearch(turns, reader, order) - 1, reader);
      }
    }
    long least = turns.isEmpty() ? Marks.END : turns.get(0).watermark;
    if (least > watermark) { // a split that held the others back has ended
      watermark = least;
      Batch batch = empties.take();
      batch.marks.add(0, least);
      outlet.emit(batch, tick);
    }
    finished = turns.isEmpty();
    return (int) (rows - before);
  }

  /** Work that reads ahead; with {@code urgent}, only for a split that has nothing ahead. */
  @Nullable Task poll(long round, boolean urgent) {
    if (!decodings.isEmpty()) {
      return decodings.removeFirst();
    }
    int candidates = bounded ? Math.min(depth, turns.size()) : turns.size();
    for (int i = 0; i < candidates; i++) {
      SplitReader reader = turns.get(i);
      boolean needed = reader.ahead.isEmpty() && (i == 0 || !bounded);
      boolean useful = !urgent && reader.ahead.size() < depth && runsAhead < 3 * depth;
      if ((needed || useful)
          && !reader.reading
          && !reader.exhausted
          && reader.emptyInRound != round) {
        reader.reading = true;
        return new Reading(reader, round);
      }
    }
    return null;
  }

  /** Between rounds: tells the splits how far their rows have come. */
  void reportDelivery() {
    for (int i = 0; i < all.size(); i++) {
      SplitReader reader = all.get(i);
      if (reader.undelivered) {
        reader.undelivered = false;
        reader.split.delivered(reader.position);
      }
    }
  }

  private int nextTurn() {
    int candidates = bounded ? 1 : turns.size();
    for (int i = 0; i < candidates; i++) {
      if (turns.get(i).isReady()) {
        return i;
      }
    }
    return -1;
  }

  /** Turns the marks of a split's batches into the table's, which is the least of its splits'. */
  private void emit(SplitReader reader, List<Batch> batches, long tick) {
    long others = turns.isEmpty() ? Marks.END : turns.get(0).watermark;
    for (Batch batch : batches) {
      Marks marks = batch.marks;
      int count = marks.count;
      if (count > 0) {
        reader.watermark = Math.max(reader.watermark, marks.times[count - 1]);
      }
      marks.count = 0;
      for (int i = 0; i < count && watermark < others; i++) {
        if (marks.times[i] > watermark) {
          watermark = Math.min(others, marks.times[i]);
          marks.add(marks.rows[i], watermark);
        }
      }
      reader.rows += batch.size;
      rows += batch.size;
      outlet.emit(batch, tick);
    }
  }

  private final class Reading implements Task {
    private final SplitReader reader;
    private final long round;
    private final SplitReader.PendingRun next = new SplitReader.PendingRun();
    private long pollNanos = Long.MAX_VALUE;

    Reading(SplitReader reader, long round) {
      this.reader = reader;
      this.round = round;
    }

    @Override
    public void run(int worker) {
      try {
        boolean ends = cutOff;
        next.run = ends ? null : reader.split.next();
        next.ready = next.run == null && (bounded || ends || reader.split.isFinished());
        if (next.run == null && !next.ready) {
          pollNanos = reader.split.pollNanos();
        }
      } catch (RuntimeException failure) {
        next.failure = failure;
        next.ready = true;
      }
    }

    @Override
    public void complete() {
      reader.reading = false;
      reader.exhausted = next.ready;
      reader.pollNanos = pollNanos;
      if (next.run == null && !next.ready) {
        reader.emptyInRound = round;
        return;
      }
      reader.ahead.addLast(next);
      runsAhead++;
      if (next.run != null) {
        decodings.addLast(new Decoding(next, next.run));
      }
    }
  }

  private final class Decoding implements Task {
    private final SplitReader.PendingRun pending;
    private final Run run;

    Decoding(SplitReader.PendingRun pending, Run run) {
      this.pending = pending;
      this.run = run;
    }

    @Override
    public void run(int worker) {
      List<Batch> batches = pending.batches;
      try {
        run.decode(batches);
        for (int i = 0; i < batches.size(); i++) {
          batches.set(i, prelude.apply(worker, batches.get(i)));
        }
      } catch (RuntimeException failure) {
        pending.failure = failure;
      }
    }

    @Override
    public void complete() {
      pending.ready = true;
    }
  }
}
