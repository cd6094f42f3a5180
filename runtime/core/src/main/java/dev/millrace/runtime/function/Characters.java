package dev.millrace.runtime.function;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;

/** A reusable view of UTF-8 text as the chars that {@code java.util.regex} reads. */
final class Characters implements CharSequence {
  private byte[] bytes = Bytes.EMPTY;
  private int offset;
  private int length;

  /** ASCII is read in place; other text is decoded into {@link #chars}. */
  private boolean ascii = true;

  private char[] chars = new char[0];

  /** For each decoded char, and for the end, its offset in {@link #bytes}. */
  private int[] offsets = new int[0];

  void view(Slice text) {
    if (bytes != text.bytes) { // storing a reference costs a collector barrier
      bytes = text.bytes;
    }
    offset = text.offset;
    ascii = Utf8.isAscii(text);
    length = ascii ? text.length : decode(text);
  }

  boolean isAscii() {
    return ascii;
  }

  /** Points {@code into} at the bytes of a range of chars. */
  Slice slice(int from, int to, Slice into) {
    return ascii
        ? into.set(bytes, offset + from, to - from)
        : into.set(bytes, offsets[from], offsets[to] - offsets[from]);
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public char charAt(int index) {
    return ascii ? (char) bytes[offset + index] : chars[index];
  }

  @Override
  public CharSequence subSequence(int from, int to) {
    return slice(from, to, new Slice()).toString();
  }

  @Override
  public String toString() {
    return slice(0, length, new Slice()).toString();
  }

  private int decode(Slice text) {
    if (chars.length <= text.length) {
      chars = new char[Math.max(text.length + 1, 2 * chars.length)];
      offsets = new int[chars.length];
    }
    int count = 0;
    for (int at = text.offset; at < text.end(); ) {
      int next = Utf8.next(bytes, at, text.end());
      offsets[count] = at;
      offsets[count + 1] = at;
      count += Character.toChars(Utf8.codePoint(bytes, at, next), chars, count);
      at = next;
    }
    offsets[count] = text.end();
    return count;
  }
}
