package dev.millrace.runtime.state;

import dev.millrace.MillraceException;

/**
 * The index of a hash table: open addressing, with the high bits of each key's hash beside its
 * entry's address. Those bits choose the slot too, so growing reads no entry and runs in order.
 */
final class Slots {
  static final long ADDRESS = (1L << Heap.ADDRESS_BITS) - 1;

  private static final int FIRST_BITS = 4;
  private static final int MOST_BITS = Long.SIZE - Heap.ADDRESS_BITS;

  long[] slots = new long[1 << FIRST_BITS];
  private int shift = Long.SIZE - FIRST_BITS;
  private int size;

  int home(long hash) {
    return (int) (hash >>> shift);
  }

  static boolean mayHold(long slot, long hash) {
    return ((slot ^ hash) & ~ADDRESS) == 0;
  }

  /** The slot's address if it {@link #mayHold} the hash, and otherwise zero, without a branch. */
  static long addressIfLike(long slot, long hash) {
    return slot & ADDRESS & ((((slot ^ hash) >>> Heap.ADDRESS_BITS) - 1) >> 63);
  }

  void add(long hash, long entry) {
    if (++size > slots.length >>> 1) {
      grow();
    }
    place((hash & ~ADDRESS) | entry);
  }

  void remove(long hash, long entry) {
    int mask = slots.length - 1;
    int hole = home(hash);
    while ((slots[hole] & ADDRESS) != entry) {
      hole = (hole + 1) & mask;
    }
    for (int i = (hole + 1) & mask; slots[i] != 0; i = (i + 1) & mask) {
      if (((i - home(slots[i])) & mask) >= ((i - hole) & mask)) {
        slots[hole] = slots[i];
        hole = i;
      }
    }
    slots[hole] = 0;
    size--;
  }

  private void place(long slot) {
    int i = home(slot);
    while (slots[i] != 0) {
      i = (i + 1) & (slots.length - 1);
    }
    slots[i] = slot;
  }

  private void grow() {
    if (Long.SIZE - shift == MOST_BITS) {
      throw new MillraceException("one partition of an operator has over 500 million keys");
    }
    long[] old = slots;
    slots = new long[old.length * 2];
    shift--;
    for (long slot : old) {
      if (slot != 0) {
        place(slot);
      }
    }
  }
}
