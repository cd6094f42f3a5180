package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.TupleBuilder;
import dev.millrace.runtime.value.Tuples;
import dev.millrace.runtime.value.Wide;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A nested value being read. Each of its parts is read into a column of one row, as a value at the
 * top would be, and moved from there into the tuple.
 */
public final class NestedValue {
  private final SqlType type;
  private final Column[] parts;
  private final TupleBuilder tuple = new TupleBuilder();
  private final Slice slice = new Slice();
  private final Wide wide = new Wide();
  private int[] hashes = new int[0];

  public NestedValue(SqlType type) {
    this.type = type;
    parts = Field.types(type.fields()).stream().map(Column::new).toArray(Column[]::new);
    for (Column part : parts) {
      part.reserve(1);
    }
  }

  public void begin() {
    tuple.clear();
  }

  /** The emptied column for a ROW's field, an element (0), or a map's key (0) or value (1). */
  public Column part(int index) {
    parts[index].clear();
    return parts[index];
  }

  /** Adds what was last read into a part. */
  public void add(int index) {
    Column part = parts[index];
    if (part.isNull(0)) {
      tuple.addNull();
    } else if (part.layout == Layout.WORD) {
      tuple.addWord(part.words[0]);
    } else if (part.layout == Layout.WIDE) {
      tuple.addWide(part.wide(0, wide));
    } else {
      tuple.addSlice(part.slice(0, slice));
    }
  }

  /** The tuple, valid until the next call. */
  public Slice build() {
    boolean isMap = type.kind() == TypeKind.MAP || type.kind() == TypeKind.MULTISET;
    return isMap ? withoutRepeatedKeys(tuple.build()) : tuple.build();
  }

  /** A quick hash of a key or a name. */
  public static int hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = (hash ^ Bytes.prefix(bytes, at, to - at)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 32;
    }
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32);
  }

  /** The map, with only the last value of a key that came more than once. */
  private Slice withoutRepeatedKeys(Slice map) {
    int entries = Tuples.count(map) / 2;
    if (hashes.length < entries) {
      hashes = new int[2 * entries];
    }
    for (int i = 0; i < entries; i++) {
      Slice bytes = key(map, 2 * i);
      hashes[i] = hash(bytes.bytes, bytes.offset, bytes.end());
    }
    Arrays.sort(hashes, 0, entries);
    for (int i = 1; i < entries; i++) {
      if (hashes[i] == hashes[i - 1]) {
        return rebuilt(map);
      }
    }
    return map;
  }

  private Slice rebuilt(Slice map) {
    Map<ByteBuffer, Integer> last = new LinkedHashMap<>();
    for (int i = 0; i < Tuples.count(map); i += 2) {
      last.put(ByteBuffer.wrap(key(map, i).toByteArray()), i);
    }
    TupleBuilder unique = new TupleBuilder();
    for (int i : last.values()) {
      unique.addFrom(map, i, type.child(0).layout()).addFrom(map, i + 1, type.child(1).layout());
    }
    return unique.build();
  }

  private Slice key(Slice map, int index) {
    int word = map.offset + Tuples.wordsAt(Tuples.count(map)) + index * Long.BYTES;
    return type.child(0).layout() == Layout.WORD
        ? slice.set(map.bytes, word, Long.BYTES)
        : Tuples.slice(map, index, slice);
  }
}
