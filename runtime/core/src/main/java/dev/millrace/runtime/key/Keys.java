package dev.millrace.runtime.key;

import dev.millrace.runtime.value.Bytes;

/** The keys of all the rows of a batch, with their hashes. */
public final class Keys {
  final Key all = new Key();
  int[] starts = new int[1];
  private long[] hashes = new long[0];
  private byte[] groups = Bytes.EMPTY;

  /** The words of all the keys, one after another. */
  public long[] words() {
    return all.words;
  }

  public int start(int row) {
    return starts[row];
  }

  public int length(int row) {
    return starts[row + 1] - starts[row];
  }

  /** See {@link Hashes#slot}. */
  public long hash(int row) {
    return hashes[row];
  }

  public int group(int row) {
    return groups[row];
  }

  /** Makes {@code key} the key of a row. */
  public Key get(int row, Key key) {
    return addTo(row, key.clear(group(row)));
  }

  public Key addTo(int row, Key key) {
    return key.add(all.words, start(row), length(row));
  }

  /**
   * Begins {@code size} keys that are not a batch's. The caller adds each one's words to the key
   * that this returns, and then calls {@link #end}.
   */
  public Key begin(int size) {
    all.clear(0);
    if (size > hashes.length) {
      int capacity = Math.max(size, 2 * hashes.length);
      starts = new int[capacity + 1];
      hashes = new long[capacity];
      groups = new byte[capacity];
    }
    return all;
  }

  /** Ends key number {@code row}, which belongs to a group that its owner knows. */
  public void end(int row, int group) {
    starts[row + 1] = all.length;
    hashes[row] = Hashes.slot(all.words, starts[row], length(row));
    groups[row] = (byte) group;
  }

  void hashAll(int size) {
    long[] words = all.words;
    for (int row = 0; row < size; row++) {
      int start = starts[row];
      int length = starts[row + 1] - start;
      hashes[row] = Hashes.slot(words, start, length);
      groups[row] = (byte) Hashes.group(words, start, length);
    }
  }
}
