package dev.millrace.runtime.value;

import java.nio.charset.StandardCharsets;

/**
 * A slice with a buffer of its own. After {@link #clear} it views what has been appended; {@link
 * #set} points it elsewhere until the next {@code clear}.
 */
public final class SliceBuilder extends Slice {
  private byte[] buffer = Bytes.EMPTY;

  public SliceBuilder clear() {
    set(buffer, 0, 0);
    return this;
  }

  /** Makes room for {@code more} bytes after {@link #length}, and returns the buffer. */
  public byte[] reserve(int more) {
    if (more > buffer.length - length) {
      buffer = Bytes.grow(buffer, (long) length + more);
      bytes = buffer;
    }
    return buffer;
  }

  public SliceBuilder append(byte value) {
    reserve(1)[length++] = value;
    return this;
  }

  public SliceBuilder append(byte[] source, int from, int count) {
    Bytes.append(source, from, reserve(count), length, count);
    length += count;
    return this;
  }

  public SliceBuilder append(Slice value) {
    return append(value.bytes, value.offset, value.length);
  }

  public SliceBuilder append(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    return append(encoded, 0, encoded.length);
  }

  /** Appends the eight bytes of a word, lowest first. */
  public SliceBuilder appendWord(long word) {
    Bytes.putLong(reserve(Long.BYTES), length, word);
    length += Long.BYTES;
    return this;
  }
}
