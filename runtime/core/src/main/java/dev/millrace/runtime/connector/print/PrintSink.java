package dev.millrace.runtime.connector.print;

import dev.millrace.MillraceException;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.format.EncodeRows;
import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.text.RowText;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.io.PrintStream;

/** Prints each change as {@link RowText} spells it, in UTF-8. */
public final class PrintSink implements Sink {
  private static final int FLUSH_BYTES = 64 << 10;

  private final PrintStream out;
  private final Slice prefix;
  private final int width;
  private final SliceBuilder pending = new SliceBuilder();

  /** Prints {@code prefix}, and then the first {@code width} columns. */
  public PrintSink(PrintStream out, String prefix, int width) {
    this.out = out;
    this.prefix = Slice.of(prefix);
    this.width = width;
  }

  @Override
  public Transform preparation() {
    return new EncodeRows(() -> this::encode);
  }

  private void encode(Batch batch, SliceBuilder text, long[] ranges) {
    for (int row = 0; row < batch.size; row++) {
      int start = text.length;
      RowText.printRow(batch, row, width, text.append(prefix)).append((byte) '\n');
      ranges[row] = Slice.range(start, text.length - start);
    }
  }

  @Override
  public void write(Batch batch) {
    EncodeRows.append(batch, pending);
    if (pending.length >= FLUSH_BYTES) {
      endRound();
    }
  }

  @Override
  public void endRound() {
    if (pending.length == 0) {
      return;
    }
    out.write(pending.bytes, 0, pending.length);
    pending.clear();
    if (out.checkError()) { // which also flushes
      throw new MillraceException("the print connector can't write: its output was closed");
    }
  }

  /** Printing has no commit, so rows that came before a failure are shown too. */
  @Override
  public void close() {
    out.write(pending.bytes, 0, pending.length);
    pending.clear();
    out.flush();
  }
}
