package dev.millrace.runtime.util;

import java.util.Arrays;

/** A growing array of longs. */
public final class LongStack {
  private long[] values = new long[4];
  private int size;

  public void push(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  public long pop() {
    return values[--size];
  }

  public long get(int index) {
    return values[index];
  }

  public void set(int index, long value) {
    values[index] = value;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void clear() {
    size = 0;
  }
}
