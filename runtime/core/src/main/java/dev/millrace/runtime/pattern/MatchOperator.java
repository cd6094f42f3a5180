package dev.millrace.runtime.pattern;

import dev.millrace.MillraceException;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.value.Calendar;

/**
 * One partition of MATCH_RECOGNIZE. All matching happens in timers: a row's turn, a deadline of
 * WITHIN, or the end of the input.
 */
final class MatchOperator implements Operator {
  // The first word of the timers that are not those of Arrivals.
  private static final long DEADLINE = -1;
  private static final long END_OF_INPUT = -2;

  private final MatchRecognize spec;
  private final OperatorContext context;
  private final long within;
  private final boolean endsGreedily;
  private final KeyState state;
  private final OperandReader reader;
  private final Classifier classifier;
  private final Automaton automaton;
  private final MatchWriter writer;
  private final Arrivals arrivals;
  private final WaitingKeys waiting;
  private final Attempt scratch;
  private final Key timer = new Key();

  /** The last watermark before the end, which the executor repeats after a restore. */
  private long lastWatermark = Marks.NONE;

  MatchOperator(MatchRecognize spec, OperatorContext context) {
    this.spec = spec;
    this.context = context;
    within = spec.pattern().within();
    endsGreedily = spec.pattern().endsGreedily();
    state = new KeyState(spec.pattern(), context.state());
    reader = new OperandReader(spec, state, context);
    classifier = new Classifier(spec, state, reader, context.job());
    automaton = new Automaton(spec, state, classifier);
    writer = new MatchWriter(spec, state, reader, context.output());
    arrivals = new Arrivals(spec, context.state());
    waiting = new WaitingKeys(context.state());
    scratch = new Attempt(spec.pattern());
  }

  @Override
  public int process(Rows rows, int from, int to) {
    long watermark = context.watermark();
    for (int i = from; i < to; i++) {
      int row = rows.indexes[i];
      long time = time(rows.batch, row);
      if (time <= watermark) {
        context.late(rows, row);
      } else {
        arrivals.add(rows, row, time, classifier.flags(rows.batch, row));
      }
    }
    return to;
  }

  private long time(Batch batch, int row) {
    if (spec.timeColumn() == MatchRecognize.NO_TIME) {
      return Marks.END - 1;
    }
    Column times = batch.columns[spec.timeColumn()];
    if (times.isNull(row)) {
      throw new MillraceException(
          "MATCH_RECOGNIZE needs the time of every row, but one is NULL; filter such rows out");
    }
    return times.words[row];
  }

  @Override
  public long wakeAt(long watermark) {
    if (watermark != Marks.END) {
      lastWatermark = watermark;
    }
    return Marks.after(watermark);
  }

  @Override
  public boolean onTimer(Key due, long time, long ordinal) {
    if (due.words[0] == END_OF_INPUT) {
      return onEnd(due.group, ordinal);
    } else if (due.words[0] == DEADLINE) {
      return onDeadline(due, time, ordinal);
    }
    return onRow(due, time, ordinal);
  }

  private boolean onRow(Key due, long time, long ordinal) {
    Arrivals.key(due, state.key);
    long entry = state.table.find(state.key);
    if (entry != KeyedTable.NONE && state.table.get(entry, state.pausedField) != 0) {
      state.load(entry);
      return finish(ordinal);
    }
    long flags = arrivals.take(due, state.key);
    if (entry == KeyedTable.NONE && spec.lookBack() == 0 && !automaton.mayBegin(flags)) {
      return true;
    }
    state.load(entry == KeyedTable.NONE ? state.table.open(state.key) : entry);
    if (isDeadline(time)) {
      expire(time);
    }
    state.set(state.lastTimeField, time);
    state.append(arrivals.tuple());
    automaton.advance(flags, time);
    return finish(ordinal);
  }

  private boolean onDeadline(Key due, long time, long ordinal) {
    long entry = state.table.find(state.key.clear(due.group).add(due.words, 1, due.length - 1));
    if (entry == KeyedTable.NONE) {
      return true;
    }
    state.load(entry);
    if (isDeadline(time)) {
      state.set(state.lastTimeField, time);
      expire(time);
    }
    return finish(ordinal);
  }

  private boolean onEnd(int group, long ordinal) {
    // A match's time must not lie behind the watermark, or the next operator would drop it.
    long earliest =
        lastWatermark == Marks.NONE
            ? Marks.NONE
            : (Math.floorDiv(lastWatermark, Calendar.MICROS_PER_MILLI) + 1)
                * Calendar.MICROS_PER_MILLI;
    while (waiting.first(group, state.key)) {
      state.load(state.table.open(state.key));
      state.set(state.lastTimeField, Math.max(earliest, state.get(state.lastTimeField)));
      automaton.expire(Marks.END);
      if (!finish(ordinal)) {
        return false;
      }
    }
    return true;
  }

  private boolean isDeadline(long time) {
    return state.get(state.deadlineField) == (time ^ Long.MIN_VALUE);
  }

  private void expire(long time) {
    state.set(state.deadlineField, 0);
    automaton.expire(time - within);
  }

  /** Gives what is decided, and keeps what is not. Returns false if the output is full. */
  private boolean finish(long ordinal) {
    boolean done = writer.writeDecided();
    state.set(state.pausedField, done ? 0 : 1);
    if (!done) {
      state.save();
      return false;
    }
    long firstOpen = state.firstOpenRow();
    boolean open = firstOpen != Shelf.NONE;
    if (within == 0) {
      awaitEnd(open && (endsGreedily || state.complete.size() > 0), ordinal);
    } else if (open && state.get(state.deadlineField) == 0) {
      long deadline = state.firstOpenTime(scratch) + within;
      state.set(state.deadlineField, deadline ^ Long.MIN_VALUE);
      timer.clear(state.key.group).add(DEADLINE).add(state.key.words, 0, state.key.length);
      context.state().timers().add(deadline, ordinal, timer);
    }
    long firstNeeded = Math.min(firstOpen, state.endRow()) - spec.lookBack();
    if (firstNeeded > state.firstRow()) {
      reader.dropBefore(firstNeeded);
    }
    if (firstNeeded == state.endRow()) {
      state.table.remove(state.entry);
    } else {
      state.dropRowsBefore(firstNeeded);
      state.save();
    }
    return true;
  }

  private void awaitEnd(boolean waits, long ordinal) {
    long ticket = state.get(state.ticketField);
    if (waits && ticket == 0) {
      state.set(state.ticketField, ordinal + 1);
      if (waiting.add(state.key, ordinal + 1)) {
        timer.clear(state.key.group).add(END_OF_INPUT);
        context.state().timers().add(Marks.END, ordinal, timer);
      }
    } else if (!waits && ticket != 0) {
      state.set(state.ticketField, 0);
      waiting.remove(state.key.group, ticket);
    }
  }
}
