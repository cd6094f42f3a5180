package dev.millrace.runtime.function;

import static dev.millrace.runtime.text.Ascii.EACH_BYTE;
import static dev.millrace.runtime.text.Ascii.HIGH_BITS;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;

/** Finds bytes in a range, a word at a time. A search that fails gives -1. */
final class ByteSearch {
  static final int BLOCK = Long.SIZE;

  private ByteSearch() {}

  /** Text with room after it, so that all of it is read a word at a time. */
  static Slice needle(String text) {
    return new SliceBuilder().clear().append(text);
  }

  /** Sets the high bit of each byte of {@code word} that equals the byte of {@code pattern}. */
  static long marks(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  static long repeated(byte value) {
    return (value & 0xFF) * EACH_BYTE;
  }

  /** The index within its word of the first marked byte. */
  static int firstMark(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** The first place of a needle that is not empty. */
  static int indexOf(byte[] bytes, int from, int end, Slice needle) {
    // Few places have both the right first byte and the right last byte.
    int span = needle.length - 1;
    long first = repeated(needle.byteAt(0));
    long last = repeated(needle.byteAt(span));
    int limit = end - span;
    int wordLimit = Math.min(limit, bytes.length - span - (Long.BYTES - 1));
    int at = from;
    while (at < wordLimit) {
      long difference =
          (Bytes.getLong(bytes, at) ^ first) | (Bytes.getLong(bytes, at + span) ^ last);
      long zeros = (difference - EACH_BYTE) & ~difference & HIGH_BITS; // the first mark is exact
      if (zeros == 0) {
        at += Long.BYTES;
        continue;
      }
      at += firstMark(zeros);
      if (at < limit && (span < 2 || startsWith(bytes, at, needle))) {
        return at;
      }
      at++;
    }
    for (; at < limit; at++) {
      if (startsWith(bytes, at, needle)) {
        return at;
      }
    }
    return -1;
  }

  /**
   * One bit for each of the next {@link #BLOCK} bytes before {@code end}, set if it equals the byte
   * of {@code pattern}. Reading past a short range costs less than a wrongly guessed branch.
   */
  static long places(byte[] bytes, int at, int end, long pattern) {
    int length = end - at;
    long places = 0;
    if (at <= bytes.length - BLOCK) {
      places = placesInHalf(bytes, at, pattern);
      if (length > BLOCK / 2) {
        places |= placesInHalf(bytes, at + BLOCK / 2, pattern) << (BLOCK / 2);
      }
    } else {
      for (int i = 0; i < length; i += Long.BYTES) {
        places |= bits(Bytes.prefix(bytes, at + i, length - i), pattern) << i;
      }
    }
    return places & (-1L >>> (BLOCK - Math.min(length, BLOCK)));
  }

  /** For a prefix that fits in the array. */
  static boolean startsWith(byte[] bytes, int at, Slice prefix) {
    for (int i = 0; i < prefix.length; i += Long.BYTES) {
      int left = prefix.length - i;
      if (Bytes.prefix(bytes, at + i, left)
          != Bytes.prefix(prefix.bytes, prefix.offset + i, left)) {
        return false;
      }
    }
    return true;
  }

  private static long placesInHalf(byte[] bytes, int at, long pattern) {
    return bits(Bytes.getLong(bytes, at), pattern)
        | bits(Bytes.getLong(bytes, at + 8), pattern) << 8
        | bits(Bytes.getLong(bytes, at + 16), pattern) << 16
        | bits(Bytes.getLong(bytes, at + 24), pattern) << 24;
  }

  /** A word's {@link #marks}, gathered in its lowest byte. */
  private static long bits(long word, long pattern) {
    return (marks(word, pattern) * 0x0002_0408_1020_4081L) >>> 56;
  }
}
