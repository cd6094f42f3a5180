package dev.millrace.runtime.pattern;

import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.OrderedList;

/** Attempts that no row needs to visit, in state, in the order of their first rows. */
final class Shelf {
  /** The first row of no attempt. */
  static final long NONE = Long.MAX_VALUE;

  private final OrderedList list;
  private final OrderKey key = new OrderKey();

  Shelf(OrderedList list) {
    this.list = list;
  }

  void of(long entry) {
    list.of(entry);
  }

  int size() {
    return list.size();
  }

  long firstStart() {
    return list.isEmpty() ? NONE : list.moveTo(0).prefix();
  }

  Attempt get(int index, Attempt into) {
    Attempts.read(list.moveTo(index).payload(), into.words, into.words.length);
    return into;
  }

  /** The index of an attempt that began at this row, or -1. */
  int indexOf(long start) {
    int index = list.countBefore(key.set(start));
    return index < size() && list.moveTo(index).prefix() == start ? index : -1;
  }

  void add(Attempt attempt) {
    list.insert(key.set(attempt.start()), attempt.words.length * Long.BYTES);
    Attempts.write(attempt.words, attempt.words.length, list.payload());
  }

  void remove(int index) {
    list.remove(index);
  }

  void dropAll(long start) {
    for (int index = indexOf(start); index >= 0; index = indexOf(start)) {
      list.remove(index);
    }
  }

  void dropBefore(long row) {
    while (firstStart() < row) {
      list.remove(0);
    }
  }

  /** Moves the first {@code count} attempts to their places among others. */
  void moveTo(Attempts others, int count, Attempt scratch) {
    int unmoved = others.size();
    others.resize(unmoved + count);
    for (int left = count; left > 0; left--) {
      long start = list.moveTo(left - 1).prefix();
      for (; unmoved > 0 && others.start(unmoved - 1) > start; unmoved--) {
        others.set(unmoved + left - 1, others.get(unmoved - 1, scratch));
      }
      others.set(unmoved + left - 1, get(left - 1, scratch));
    }
    if (count == size()) {
      list.clear();
      return;
    }
    for (int i = 0; i < count; i++) {
      list.remove(0);
    }
  }
}
