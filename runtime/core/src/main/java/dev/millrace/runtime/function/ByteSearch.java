package dev.millrace.runtime.function;

import static dev.millrace.runtime.text.Ascii.EACH_BYTE;
import static dev.millrace.runtime.text.Ascii.HIGH_BITS;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;

/** Finds bytes in a range, a word at a time. A search that fails gives -1. */
final class ByteSearch {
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
    if (needle.length == 1) {
      return indexOf(bytes, from, end, needle.byteAt(0), 0);
    }
    // Few places have both the right first byte and the right last byte.
    int span = needle.length - 1;
    long first = repeated(needle.byteAt(0));
    long last = repeated(needle.byteAt(span));
    for (int at = from, limit = end - span; at < limit; at += Long.BYTES) {
      long marks = marks(word(bytes, at), first) & marks(word(bytes, at + span), last);
      for (; marks != 0; marks &= marks - 1) {
        int found = at + firstMark(marks);
        if (found < limit && startsWith(bytes, found, needle)) {
          return found;
        }
      }
    }
    return -1;
  }

  /** The place of a byte, after {@code skipped} earlier ones. */
  static int indexOf(byte[] bytes, int from, int end, byte value, long skipped) {
    long pattern = repeated(value);
    long left = skipped;
    for (int at = from; at < end; at += Long.BYTES) {
      long marks = marks(word(bytes, at), pattern);
      int count = Utf8.countMarks(marks);
      if (count > left) {
        for (; left > 0; left--) {
          marks &= marks - 1;
        }
        int found = at + firstMark(marks);
        return found < end ? found : -1;
      }
      left -= count;
    }
    return -1;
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

  /** Eight bytes, or as many as the array has left. */
  static long word(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES
        ? Bytes.getLong(bytes, at)
        : Bytes.prefix(bytes, at, bytes.length - at);
  }
}
