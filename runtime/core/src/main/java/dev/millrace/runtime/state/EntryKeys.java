package dev.millrace.runtime.state;

import dev.millrace.runtime.value.Bytes;
import java.util.Arrays;

/**
 * The keys of stored entries.
 *
 * <pre>
 * | state id: 1 byte | key group: 1 byte | the key's words, each little-endian |
 * </pre>
 */
public final class EntryKeys {
  private static final int HEADER = 2;

  private EntryKeys() {}

  static byte[] of(int stateId, int group, long[] words, int from, int length) {
    byte[] key = new byte[HEADER + length * Long.BYTES];
    key[0] = (byte) stateId;
    key[1] = (byte) group;
    for (int i = 0; i < length; i++) {
      Bytes.putLong(key, HEADER + i * Long.BYTES, words[from + i]);
    }
    return key;
  }

  public static int stateId(byte[] key) {
    return key[0] & 0xFF;
  }

  public static int group(byte[] key) {
    return key[1];
  }

  static long[] words(byte[] key) {
    long[] words = new long[(key.length - HEADER) / Long.BYTES];
    Arrays.setAll(words, i -> Bytes.getLong(key, HEADER + i * Long.BYTES));
    return words;
  }
}
