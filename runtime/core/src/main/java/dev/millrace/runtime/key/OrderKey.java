package dev.millrace.runtime.key;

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

  /** Adds a signed word to the rest. */
  public OrderKey add(long word) {
    rest.appendWord(Long.reverseBytes(word ^ Long.MIN_VALUE));
    return this;
  }
}
