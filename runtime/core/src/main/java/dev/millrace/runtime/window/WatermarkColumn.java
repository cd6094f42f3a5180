package dev.millrace.runtime.window;

import dev.millrace.runtime.batch.Marks;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** Adds to each row the watermark that it found, or NULL before the first. */
public record WatermarkColumn(List<SqlType> outputTypes) implements OperatorSpec {
  @Override
  public List<Integer> keys(int input) {
    return List.of();
  }

  @Override
  public Operator open(OperatorContext context) {
    int column = outputTypes.size() - 1;
    Output output = context.output();
    output.repeatInputs(IntStream.range(0, column).boxed().toList());
    return new Operator() {
      @Override
      public int process(Rows rows, int from, int to) {
        for (int i = from; i < to; i++) {
          int row = output.add(rows.batch.kinds[rows.indexes[i]], rows.indexes[i]);
          if (context.watermark() == Marks.NONE) {
            output.column(column).setNull(row);
          } else {
            output.column(column).words[row] = context.watermark();
          }
        }
        return to;
      }

      @Override
      public long wakeAt(long watermark) {
        return Marks.after(watermark);
      }
    };
  }
}
