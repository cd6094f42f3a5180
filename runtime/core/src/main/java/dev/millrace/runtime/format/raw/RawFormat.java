package dev.millrace.runtime.format.raw;

import com.google.auto.service.AutoService;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.connector.spec.Description;
import dev.millrace.runtime.connector.spec.Format;
import dev.millrace.runtime.connector.spec.InvalidTableException;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.BadRecordException;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Decoder;
import dev.millrace.runtime.format.Decoding;
import dev.millrace.runtime.format.EncodeKernel;
import dev.millrace.runtime.format.Encoder;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.format.Utf8;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code raw} format: each line is the one column of a row. It needs no generated code. */
@AutoService(Format.class)
public final class RawFormat implements Format {
  @Override
  public Description description() {
    List<String> planned = List.of("charset", "endianness", "line-delimiter");
    return new Description(
        "raw", List.of(), planned, List.of(), ChangelogMode.APPEND, ChangelogMode.APPEND);
  }

  @Override
  public void check(List<Field> fields, Options options) {
    if (fields.size() != 1) {
      throw InvalidTableException.invalid(
          "the raw format takes one column, not " + fields.size(),
          "declare one STRING or BYTES column");
    }
    SqlType type = fields.get(0).type();
    if (!type.kind().isString() && !type.kind().isBinary()) {
      throw InvalidTableException.unsupported("the raw format for " + type);
    }
  }

  @Override
  public Decoding decoding(
      Projection projection, Options options, @Nullable DecodeKernel kernel, JobContext context) {
    int column = projection.targets()[0];
    return new Decoding() {
      @Override
      public int recordEnd(byte[] bytes, int from, int target, int limit) {
        int end = lineEnd(bytes, target, limit);
        return end < limit ? end + 1 : -1;
      }

      @Override
      public Decoder newDecoder() {
        return (bytes, start, to, header, batch, maxRows) ->
            decode(bytes, start, to, batch, column, maxRows);
      }
    };
  }

  private static int decode(byte[] bytes, int from, int to, Batch batch, int column, int maxRows) {
    int at = from;
    for (; at < to && batch.size < maxRows; batch.size++) {
      int end = lineEnd(bytes, at, to - 1);
      if (column != Projection.UNREAD) {
        store(
            bytes,
            at,
            end > at && bytes[end - 1] == '\r' ? end - 1 : end,
            batch.columns[column],
            batch.size);
      }
      at = end + 1;
    }
    return at;
  }

  private static void store(byte[] bytes, int from, int to, Column column, int row) {
    try {
      if (column.type.kind().isString()) {
        Utf8.check(bytes, from, to);
      }
    } catch (ValueException invalid) {
      throw new BadRecordException(
          from, null, String.valueOf(invalid.getMessage()), "or declare the column as BYTES");
    }
    column.borrow(bytes);
    column.words[row] = Slice.range(from, to - from);
  }

  private static int lineEnd(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  @Override
  public Encoder encoder(List<Field> fields, Options options, @Nullable EncodeKernel kernel) {
    Slice value = new Slice();
    return (batch, out, ranges) -> {
      for (int row = 0; row < batch.size; row++) {
        if (batch.columns[0].isNull(row)) {
          throw new ValueException(
              "the raw format can't write a NULL\n  fix: filter it out, or use COALESCE");
        }
        ranges[row] = Slice.range(out.length, batch.columns[0].slice(row, value).length + 1);
        out.append(value).append((byte) '\n');
      }
    };
  }
}
