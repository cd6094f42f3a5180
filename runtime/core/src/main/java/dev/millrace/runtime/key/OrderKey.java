package dev.millrace.runtime.key;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;

/** A place in an order: by a signed prefix, and among equal prefixes by unsigned bytes. */
public final class OrderKey {
  public long prefix;
  public final SliceBuilder rest = new SliceBuilder();

  /** Sets the prefix, and empties the rest. */
  public OrderKey set(long prefix) {
    this.prefix = prefix;
    rest.clear();
    return this;
  }

  /** The word that was added at an index, in a rest that holds only words. */
  public static long word(Slice rest, int index) {
    return Long.reverseBytes(Bytes.getLong(rest.bytes, rest.offset + index * Long.BYTES))
        ^ Long.MIN_VALUE;
  }

  /** Adds a signed word to the rest. */
  public OrderKey add(long word) {
    rest.appendWord(Long.reverseBytes(word ^ Long.MIN_VALUE));
    return this;
  }
}
