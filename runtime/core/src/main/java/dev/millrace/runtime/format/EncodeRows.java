package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.BatchPool;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Transform;
import dev.millrace.runtime.job.Transformer;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.List;
import java.util.function.Supplier;

/** A sink's preparation that gives batches of one binary column, holding each row's record. */
public record EncodeRows(Supplier<Encoder> encoders) implements Transform {
  @Override
  public Transformer open(JobContext context) {
    Encoder encoder = encoders.get();
    BatchPool pool = context.pool(List.of(SqlType.BYTES));
    SliceBuilder text = new SliceBuilder();
    return input -> {
      Batch output = pool.take();
      output.reserve(input.size);
      output.size = input.size;
      output.marks.copyFrom(input.marks);
      if (input.size > 0) {
        Column records = output.columns[0];
        encoder.encode(input, text.clear(), records.words);
        // One copy serves all the rows, whose ranges already count from its start.
        long first = records.words[0];
        records.setSlice(0, text);
        records.words[0] = first;
      }
      return output;
    };
  }

  /** Appends the records of a batch that this transform made. */
  public static void append(Batch encoded, SliceBuilder out) {
    Column records = encoded.columns[0];
    int from = 0;
    int length = 0;
    for (int row = 0; row < encoded.size; row++) {
      long range = records.words[row];
      if (Slice.offsetOf(range) != from + length) {
        out.append(records.bytes, from, length);
        from = Slice.offsetOf(range);
        length = 0;
      }
      length += Slice.lengthOf(range);
    }
    out.append(records.bytes, from, length);
  }
}
