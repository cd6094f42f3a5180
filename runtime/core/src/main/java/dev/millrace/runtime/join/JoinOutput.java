package dev.millrace.runtime.join;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a join's rows from the tuples of their halves. A missing half gives NULLs. */
final class JoinOutput {
  /** In place of an input row, for a row that the timer being handled causes. */
  static final int TIMER = -1;

  private static final int NO_COLUMN = -1;
  private static final int RECENT_BITS = 9;

  private final Output output;
  private final int[] holders = new int[2];

  // Stored rows that the batch being written holds already: entry, generation and index, and range.
  private final long[] recent = new long[3 << RECENT_BITS];
  private long generation;

  JoinOutput(JoinShape shape, Output output) {
    this.output = output;
    List<SqlType> left = shape.left().types();
    holders[JoinShape.LEFT] = output.spreadTuple(new RowCodec(left), 0);
    holders[JoinShape.RIGHT] =
        shape.type().givesRight()
            ? output.spreadTuple(new RowCodec(shape.right().types()), left.size())
            : NO_COLUMN;
  }

  boolean isFull() {
    return output.isFull();
  }

  /** Adds a row, of which {@code half} is from the given input and {@code rest} from the other. */
  void add(byte kind, int cause, int input, Slice half, @Nullable Slice rest) {
    int row = cause == TIMER ? output.addForTimer(kind) : output.add(kind, cause);
    Column[] columns = output.batch().columns;
    set(columns, holders[input], row, half);
    set(columns, holders[1 - input], row, rest);
  }

  /**
   * For an inner join, whose every row holds its cause: prepares {@link #addPair} for rows of an
   * input, whose values are then gathered, not copied.
   */
  void beginPairs(int input) {
    output.repeatInputInPlaceOf(holders[input]);
    generation++; // timers may have moved stored rows since
  }

  /** Adds a row of an input with a stored row, which is copied once however often it is paired. */
  void addPair(byte kind, int cause, int input, StoredRows stored, long entry, int index) {
    int row = output.add(kind, cause);
    Column tuples = output.column(holders[1 - input]);
    generation += row == 0 ? 1 : 0;
    long mark = (generation << Integer.SIZE) | index;
    int slot = 3 * (int) (((entry + index) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - RECENT_BITS));
    if (recent[slot] == entry && recent[slot + 1] == mark) {
      tuples.words[row] = recent[slot + 2];
    } else {
      tuples.setSlice(row, stored.of(entry).moveTo(index).tuple());
      recent[slot] = entry;
      recent[slot + 1] = mark;
      recent[slot + 2] = tuples.words[row];
    }
  }

  private static void set(Column[] columns, int holder, int row, @Nullable Slice tuple) {
    if (holder == NO_COLUMN) {
      return;
    } else if (tuple == null) {
      columns[holder].setNull(row);
    } else {
      columns[holder].setSlice(row, tuple);
    }
  }
}
