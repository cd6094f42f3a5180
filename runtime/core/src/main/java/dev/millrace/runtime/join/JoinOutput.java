package dev.millrace.runtime.join;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.RecentTuples;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a join's rows from the tuples of their halves. A missing half gives NULLs. */
final class JoinOutput {
  /** In place of an input row, for a row that the timer being handled causes. */
  static final int TIMER = -1;

  private static final int NO_COLUMN = -1;

  private final Output output;
  private final int[] holders = new int[2];

  private final RecentTuples recent = new RecentTuples();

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
    recent.forgetAll(); // timers may have moved stored rows since
  }

  /** Adds a row of an input with a stored row, which is copied once however often it is paired. */
  void addPair(byte kind, int cause, int input, StoredRows stored, long entry, int index) {
    int row = output.add(kind, cause);
    Column tuples = output.column(holders[1 - input]);
    if (!recent.repeat(entry, index, tuples, row)) {
      recent.copy(stored.of(entry).moveTo(index).tuple(), tuples, row);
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
