package dev.millrace.runtime.pattern;

import dev.millrace.MillraceException;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.operator.Output;

/** Gives out the current key's matches, in the order of their first rows. */
final class MatchWriter {
  private final RowPattern pattern;
  private final Operand[] results;
  private final int keyCount;
  private final KeyCodec keys;
  private final KeyState state;
  private final OperandReader reader;
  private final Output output;
  private final Attempt match;

  MatchWriter(MatchRecognize spec, KeyState state, OperandReader reader, Output output) {
    this.state = state;
    this.reader = reader;
    this.output = output;
    pattern = spec.pattern();
    results = spec.results().toArray(Operand[]::new);
    keyCount = spec.keys().size();
    keys = new KeyCodec(spec.keys());
    match = new Attempt(pattern);
  }

  /** Writes the matches that no earlier attempt can skip over. Returns false if more are ready. */
  boolean writeDecided() {
    while (state.complete.size() > 0 && state.complete.firstStart() < state.firstOpenRow()) {
      if (output.isFull()) {
        return false;
      }
      state.complete.get(0, match);
      long resumeAt = resumeAt();
      int row = output.addForTimer(Kinds.INSERT);
      Batch batch = output.batch();
      keys.decode(state.key, 0, batch, 0, row);
      for (int i = 0; i < results.length; i++) {
        reader.read(results[i], match, match.end(), batch.columns[keyCount + i], row);
      }
      state.dropAttemptsBefore(resumeAt);
    }
    return true;
  }

  private long resumeAt() {
    return switch (pattern.skip()) {
      case TO_NEXT_ROW -> match.start() + 1;
      case PAST_LAST_ROW -> match.end();
      case TO_FIRST, TO_LAST -> rowOfSkipVariable();
    };
  }

  private long rowOfSkipVariable() {
    long from = match.from(pattern.skipVariable(), match.end());
    long to = match.to(pattern.skipVariable(), match.end());
    long row = pattern.skip() == RowPattern.Skip.TO_FIRST ? from : to - 1;
    if (from == to || row == match.start()) {
      throw new MillraceException(
          "AFTER MATCH can't skip to `"
              + pattern.variables().get(pattern.skipVariable()).name()
              + (from == to
                  ? "`, which has no row in a match"
                  : "`, which is the first row of a match and would find it again")
              + "; skip to another variable, TO NEXT ROW or PAST LAST ROW");
    }
    return row;
  }
}
