package dev.millrace.runtime.function;

import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.TupleBuilder;
import dev.millrace.runtime.value.Tuples;
import dev.millrace.runtime.value.Wide;
import org.jspecify.annotations.Nullable;

/** Compares and searches ARRAYs, MAPs and ROWs. Within them, NULL equals NULL and sorts lowest. */
public final class Nested {
  private final Slice left = new Slice();
  private final Slice right = new Slice();
  private final Wide leftWide = new Wide();
  private final Wide rightWide = new Wide();
  private @Nullable Nested deeper;
  private @Nullable TupleBuilder entries;

  /** The type of the value at {@code index} in the tuple of a nested type. */
  public static SqlType elementType(SqlType type, int index) {
    return type.child(index % type.fields().size());
  }

  /** The index in its tuple of an array's element, counted from 1, or else -1. */
  public static int position(Slice array, long ordinal) {
    return ordinal >= 1 && ordinal <= Tuples.count(array) ? (int) ordinal - 1 : -1;
  }

  /** Orders two values of one type. Of maps, it only tells whether they have the same entries. */
  public int compare(Slice a, Slice b, SqlType type) {
    int countOfA = Tuples.count(a);
    int countOfB = Tuples.count(b);
    if (type.kind() == TypeKind.MAP || type.kind() == TypeKind.MULTISET) {
      return countOfA == countOfB && containsAll(a, b, type) ? 0 : 1;
    }
    for (int i = 0; i < Math.min(countOfA, countOfB); i++) {
      int order = compare(a, i, b, i, elementType(type, i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(countOfA, countOfB);
  }

  /** The index in a map's tuple of the value whose key is the one in {@code key}, or else -1. */
  public int find(Slice map, Slice key, SqlType type) {
    return lastValue(map, key, 0, type);
  }

  /** The map with each key once: in its first place, and with its last value. */
  public Slice distinctKeys(Slice map, SqlType type) {
    if (entries == null) {
      entries = new TupleBuilder();
    }
    TupleBuilder distinct = entries.clear();
    for (int i = 0; i < Tuples.count(map); i += 2) {
      boolean first = true;
      for (int before = 0; first && before < i; before += 2) {
        first = compare(map, before, map, i, type.child(0)) != 0;
      }
      if (first) {
        distinct.addFrom(map, i, type.child(0).layout());
        distinct.addFrom(map, lastValue(map, map, i, type), type.child(1).layout());
      }
    }
    return distinct.build();
  }

  private boolean containsAll(Slice map, Slice other, SqlType type) {
    for (int i = 0; i < Tuples.count(other); i += 2) {
      int value = lastValue(map, other, i, type);
      if (value < 0 || compare(map, value, other, i + 1, type.child(1)) != 0) {
        return false;
      }
    }
    return true;
  }

  private int lastValue(Slice map, Slice keys, int key, SqlType type) {
    for (int i = Tuples.count(map) - 2; i >= 0; i -= 2) {
      if (compare(map, i, keys, key, type.child(0)) == 0) {
        return i + 1;
      }
    }
    return -1;
  }

  private int compare(Slice a, int inA, Slice b, int inB, SqlType type) {
    if (Tuples.isNull(a, inA) || Tuples.isNull(b, inB)) {
      return Boolean.compare(Tuples.isNull(b, inB), Tuples.isNull(a, inA));
    } else if (type.kind().isFloating()) {
      return Double.compare( // adding zero turns -0.0 into 0.0
          Double.longBitsToDouble(Tuples.word(a, inA)) + 0.0,
          Double.longBitsToDouble(Tuples.word(b, inB)) + 0.0);
    } else if (type.layout() == Layout.WORD) {
      return Long.compare(Tuples.word(a, inA), Tuples.word(b, inB));
    } else if (type.layout() == Layout.WIDE) {
      return Wide.compare(Tuples.wide(a, inA, leftWide), Tuples.wide(b, inB, rightWide));
    }
    Tuples.slice(a, inA, left);
    Tuples.slice(b, inB, right);
    if (!type.kind().isNested()) {
      return left.compareBytes(right);
    }
    if (deeper == null) {
      deeper = new Nested();
    }
    return deeper.compare(left, right, type);
  }
}
