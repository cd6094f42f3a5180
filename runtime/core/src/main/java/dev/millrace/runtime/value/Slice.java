package dev.millrace.runtime.value;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable view of a string, binary or nested value. Whoever keeps the value copies it. */
public class Slice {
  public byte[] bytes = Bytes.EMPTY;
  public int offset;
  public int length;

  public static Slice of(byte[] bytes) {
    return new Slice().set(bytes, 0, bytes.length);
  }

  public static Slice of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Offset and length in one word, as columns and tuples hold them. */
  public static long range(int offset, int length) {
    return ((long) offset << 32) | length;
  }

  public static int offsetOf(long range) {
    return (int) (range >>> 32);
  }

  public static int lengthOf(long range) {
    return (int) range;
  }

  public final Slice set(byte[] bytes, int offset, int length) {
    if (this.bytes != bytes) { // storing a reference costs a collector barrier
      this.bytes = bytes;
    }
    this.offset = offset;
    this.length = length;
    return this;
  }

  public final Slice set(byte[] bytes, long range) {
    return set(bytes, offsetOf(range), lengthOf(range));
  }

  public final byte byteAt(int index) {
    return bytes[offset + index];
  }

  public final int end() {
    return offset + length;
  }

  public final boolean sameBytes(Slice other) {
    if (length != other.length) {
      return false;
    }
    if (length <= Long.BYTES) {
      return Bytes.prefix(bytes, offset, length) == Bytes.prefix(other.bytes, other.offset, length);
    }
    return Arrays.equals(bytes, offset, end(), other.bytes, other.offset, other.end());
  }

  /** Orders by unsigned bytes, which for UTF-8 is by code point. */
  public final int compareBytes(Slice other) {
    return Arrays.compareUnsigned(bytes, offset, end(), other.bytes, other.offset, other.end());
  }

  public final byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, offset, end());
  }

  /** The bytes read as UTF-8. */
  @Override
  public final String toString() {
    return new String(bytes, offset, length, StandardCharsets.UTF_8);
  }
}
