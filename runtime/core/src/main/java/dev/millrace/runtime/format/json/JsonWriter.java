package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.EncodeKernel;
import dev.millrace.runtime.format.RecordWriter;
import dev.millrace.runtime.format.TextValues;
import dev.millrace.runtime.text.IntegerText;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Tuples;
import dev.millrace.runtime.value.ValueException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Writes one JSON object for each row. Every member is followed by a comma, and the last is taken
 * back.
 */
public final class JsonWriter extends RecordWriter {
  private static final Slice NULL = Slice.of("null");

  private final Slice[] keys;
  private final Map<String, Slice> nestedKeys = new HashMap<>();
  private final Options options;
  private final byte timeSeparator;
  private final boolean plainDecimals;
  private final boolean omitsNulls;
  private final Slice text = new Slice();

  JsonWriter(List<Field> fields, Options options, EncodeKernel kernel) {
    super(fields, kernel);
    this.options = options;
    this.keys = Field.names(fields).stream().map(JsonWriter::key).toArray(Slice[]::new);
    this.timeSeparator = (byte) (options.string(JsonFormat.TIMESTAMPS).equals("SQL") ? ' ' : 'T');
    this.plainDecimals = options.flag(JsonFormat.PLAIN_DECIMALS);
    this.omitsNulls = options.flag(JsonFormat.OMIT_NULLS);
  }

  public void integer(int field, Column column, int row) {
    if (beginMember(field, column, row)) {
      IntegerText.print(column.words[row], out).append((byte) ',');
    }
  }

  public void string(int field, Column column, int row) {
    if (beginMember(field, column, row)) {
      quote(column.slice(row, text), out).append((byte) ',');
    }
  }

  @Override
  public void value(int field, Column column, int row) {
    if (beginMember(field, column, row)) {
      write(field, column, row);
      out.append((byte) ',');
    }
  }

  /** Writes the key, and says whether a value has yet to follow it. */
  private boolean beginMember(int field, Column column, int row) {
    if (field == 0) {
      out.append((byte) '{');
    }
    if (!column.isNull(row)) {
      out.append(keys[field]);
      return true;
    } else if (!omitsNulls) {
      out.append(keys[field]).append(NULL).append((byte) ',');
    }
    return false;
  }

  @Override
  protected void closeRecord() {
    close('}', out);
  }

  static void close(char bracket, SliceBuilder out) {
    out.length -= out.bytes[out.length - 1] == ',' ? 1 : 0;
    out.append((byte) bracket);
  }

  @Override
  protected void writeScalar(SqlType type, long word, long low) {
    TypeKind kind = type.kind();
    if (kind == TypeKind.DATE
        || kind == TypeKind.TIME
        || kind.isTimestamp()
        || (kind.isFloating() && !Double.isFinite(Double.longBitsToDouble(word)))) {
      values.print(type, word, low, timeSeparator, out.append((byte) '"'));
      out.append((byte) '"');
      return;
    }
    values.print(type, word, low, timeSeparator, out);
    if (kind == TypeKind.DECIMAL && type.scale() > 0 && !plainDecimals) {
      while (out.bytes[out.length - 1] == '0') {
        out.length--;
      }
      out.length -= out.bytes[out.length - 1] == '.' ? 1 : 0;
    }
  }

  @Override
  protected void writeSlice(SqlType type, Slice value, int level) {
    switch (type.kind()) {
      case ARRAY -> writeArray(type, value, level);
      case ROW -> writeRow(type, value, level);
      case MAP, MULTISET -> writeMap(type, value, level);
      case BINARY, VARBINARY -> {
        TextValues.printBinary(value, out.append((byte) '"'));
        out.append((byte) '"');
      }
      default -> quote(value, out);
    }
  }

  private void writeArray(SqlType type, Slice tuple, int level) {
    out.append((byte) '[');
    for (int i = 0; i < Tuples.count(tuple); i++) {
      writePart(type.child(0), tuple, i, level);
    }
    close(']', out);
  }

  private void writeRow(SqlType type, Slice tuple, int level) {
    out.append((byte) '{');
    for (int i = 0; i < Tuples.count(tuple); i++) {
      if (!omitsNulls || !Tuples.isNull(tuple, i)) {
        out.append(nestedKeys.computeIfAbsent(type.fields().get(i).name(), JsonWriter::key));
        writePart(type.child(i), tuple, i, level);
      }
    }
    close('}', out);
  }

  private void writeMap(SqlType type, Slice tuple, int level) {
    out.append((byte) '{');
    for (int i = 0; i < Tuples.count(tuple); i += 2) {
      if (!Tuples.isNull(tuple, i)) {
        writeKey(type.child(0), tuple, i, level);
      } else if (!writeNullKey()) {
        continue;
      }
      writePart(type.child(1), tuple, i + 1, level);
    }
    close('}', out);
  }

  private void writeKey(SqlType type, Slice tuple, int index, int level) {
    int from = out.length;
    writeElement(type, tuple, index, level);
    if (out.bytes[from] != '"') { // a number or a boolean
      byte[] bytes = out.append((byte) '"').append((byte) '"').bytes;
      System.arraycopy(bytes, from, bytes, from + 1, out.length - from - 2);
      bytes[from] = '"';
    }
    out.append((byte) ':');
  }

  private boolean writeNullKey() {
    String mode = options.string(JsonFormat.NULL_KEYS);
    if (mode.equals("FAIL")) {
      throw new ValueException(
          "a map has a NULL key\n  fix: set '"
              + options.key(JsonFormat.NULL_KEYS)
              + "' to 'DROP' or 'LITERAL'");
    } else if (mode.equals("LITERAL")) {
      out.append(key(options.string(JsonFormat.NULL_KEY)));
    }
    return mode.equals("LITERAL");
  }

  private void writePart(SqlType type, Slice tuple, int index, int level) {
    if (Tuples.isNull(tuple, index)) {
      out.append(NULL);
    } else {
      writeElement(type, tuple, index, level);
    }
    out.append((byte) ',');
  }

  private static Slice key(String name) {
    return quote(Slice.of(name), new SliceBuilder()).append((byte) ':');
  }

  static SliceBuilder quote(Slice text, SliceBuilder out) {
    out.append((byte) '"');
    int copied = text.offset;
    int end = text.end();
    int at = copied;
    while (at < end) {
      boolean whole = at <= text.bytes.length - Long.BYTES;
      long word = whole ? Bytes.getLong(text.bytes, at) : Bytes.prefix(text.bytes, at, end - at);
      long found = JsonLexer.stops(word) & ~word;
      if (found == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(found) >>> 3;
      if (at < end) {
        escape(text.bytes[at], out.append(text.bytes, copied, at - copied));
        copied = ++at;
      }
    }
    return out.append(text.bytes, copied, end - copied).append((byte) '"');
  }

  private static void escape(byte character, SliceBuilder out) {
    int index = "\"\\\b\f\n\r\t".indexOf(character);
    if (index >= 0) {
      out.append((byte) '\\').append((byte) "\"\\bfnrt".charAt(index));
    } else {
      out.append("\\u00" + HexFormat.of().withUpperCase().toHexDigits(character));
    }
  }
}
