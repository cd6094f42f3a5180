package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.format.Encoder;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;

/** Writes each change as a message that adds or removes one row, so an update takes two. */
final class ChangeWriter implements Encoder {
  /** The text on either side of a row's object. */
  record Envelope(String head, String tail) {
    static Envelope of(String template) {
      int row = template.indexOf("ROW");
      return new Envelope(template.substring(0, row), template.substring(row + "ROW".length()));
    }

    Envelope asPayload() {
      return new Envelope("{\"schema\":null,\"payload\":" + head, tail + "}");
    }
  }

  private final Encoder objects;
  private final SliceBuilder text = new SliceBuilder();
  private final Slice[] heads;
  private final Slice[] tails;

  ChangeWriter(Encoder objects, Envelope adding, Envelope removing) {
    this.objects = objects;
    this.heads = new Slice[] {Slice.of(adding.head()), Slice.of(removing.head())};
    this.tails = new Slice[] {Slice.of(adding.tail() + "\n"), Slice.of(removing.tail() + "\n")};
  }

  @Override
  public void encode(Batch batch, SliceBuilder out, long[] ranges) {
    objects.encode(batch, text.clear(), ranges);
    for (int row = 0; row < batch.size; row++) {
      int envelope = Kinds.retracts(batch.kinds[row]) ? 1 : 0;
      int start = out.length;
      out.append(heads[envelope]);
      out.append(text.bytes, Slice.offsetOf(ranges[row]), Slice.lengthOf(ranges[row]) - 1);
      out.append(tails[envelope]);
      ranges[row] = Slice.range(start, out.length - start);
    }
  }
}
