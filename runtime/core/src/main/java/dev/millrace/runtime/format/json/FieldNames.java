package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.NestedValue;
import dev.millrace.runtime.value.Slice;
import java.util.Arrays;
import java.util.List;

/** Finds a field by the bytes of its name. */
final class FieldNames {
  private final byte[][] names;

  /** Open addressing. A slot holds a field's index plus one. */
  private final int[] slots;

  private FieldNames(List<String> written) {
    names = written.stream().map(name -> Slice.of(name).bytes).toArray(byte[][]::new);
    slots = new int[Integer.highestOneBit(names.length + 1) * 4];
    for (int i = 0; i < names.length; i++) {
      slots[slot(names[i], 0, names[i].length)] = i + 1;
    }
  }

  static FieldNames of(List<String> names) {
    return new FieldNames(names);
  }

  /** The field's index, or -1. */
  int indexOf(byte[] bytes, int from, int to) {
    return slots[slot(bytes, from, to)] - 1;
  }

  private int slot(byte[] bytes, int from, int to) {
    for (int probe = NestedValue.hash(bytes, from, to); ; probe++) {
      int slot = probe & (slots.length - 1);
      int index = slots[slot] - 1;
      if (index < 0 || Arrays.equals(names[index], 0, names[index].length, bytes, from, to)) {
        return slot;
      }
    }
  }
}
