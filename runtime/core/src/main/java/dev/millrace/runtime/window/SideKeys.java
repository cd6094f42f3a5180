package dev.millrace.runtime.window;

import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.key.Key;

/** Keys for a key's further groups, in the table that has one under the key itself: its head. */
final class SideKeys {
  /** A row's key may end in a mask of NULLs of this many words, so a side key is longer. */
  private final int maskWords;

  private final Key key = new Key();

  SideKeys(Aggregation aggregation) {
    maskWords = (aggregation.keys().size() + Long.SIZE - 1) / Long.SIZE;
  }

  /** Valid until the next call. */
  Key of(Key head, long tag) {
    key.clear(head.group).add(head.words, 0, head.length);
    for (int i = 0; i < maskWords; i++) {
      key.add(0);
    }
    return key.add(tag);
  }
}
