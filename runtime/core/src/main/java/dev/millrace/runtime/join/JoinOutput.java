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

  private final Output output;
  private final int leftTuples;
  private final int rightTuples;

  JoinOutput(JoinShape shape, Output output) {
    this.output = output;
    List<SqlType> left = shape.left().types();
    leftTuples = output.spreadTuple(new RowCodec(left), 0);
    rightTuples =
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
    set(columns[leftTuples], row, input == JoinShape.LEFT ? half : rest);
    if (rightTuples != NO_COLUMN) {
      set(columns[rightTuples], row, input == JoinShape.LEFT ? rest : half);
    }
  }

  private static void set(Column tuples, int row, @Nullable Slice tuple) {
    if (tuple == null) {
      tuples.setNull(row);
    } else {
      tuples.setSlice(row, tuple);
    }
  }
}
