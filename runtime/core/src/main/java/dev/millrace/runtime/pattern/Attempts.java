package dev.millrace.runtime.pattern;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import java.util.Arrays;

/** Attempts in the order of their first rows, in one array. */
final class Attempts {
  private final int width;
  private long[] words = new long[0];
  private int size;

  Attempts(RowPattern pattern) {
    width = new Attempt(pattern).words.length;
  }

  int size() {
    return size;
  }

  long start(int index) {
    return words[index * width + Attempt.START];
  }

  Attempt get(int index, Attempt into) {
    into.set(words, index * width);
    return into;
  }

  void set(int index, Attempt attempt) {
    for (int i = 0; i < width; i++) {
      words[index * width + i] = attempt.words[i];
    }
  }

  void add(Attempt attempt) {
    resize(size + 1);
    set(size - 1, attempt);
  }

  /** Cuts the list short, or adds undefined attempts. */
  void resize(int newSize) {
    size = newSize;
    if (size * width > words.length) {
      words = Arrays.copyOf(words, 2 * size * width);
    }
  }

  void dropBefore(long row) {
    int dropped = 0;
    while (dropped < size && start(dropped) < row) {
      dropped++;
    }
    if (dropped > 0) {
      size -= dropped;
      System.arraycopy(words, dropped * width, words, 0, size * width);
    }
  }

  int bytes() {
    return size * width * Long.BYTES;
  }

  void read(Slice stored) {
    resize(stored.length / (width * Long.BYTES));
    read(stored, words, size * width);
  }

  void write(Slice target) {
    write(words, size * width, target);
  }

  static void read(Slice stored, long[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = Bytes.getLong(stored.bytes, stored.offset + i * Long.BYTES);
    }
  }

  static void write(long[] source, int count, Slice target) {
    for (int i = 0; i < count; i++) {
      Bytes.putLong(target.bytes, target.offset + i * Long.BYTES, source[i]);
    }
  }
}
