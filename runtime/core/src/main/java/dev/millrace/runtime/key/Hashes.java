package dev.millrace.runtime.key;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import java.util.concurrent.ThreadLocalRandom;

/** The two hashes of a key's words. */
public final class Hashes {
  /** Stored state depends on this number and on {@link #group}, so neither may change. */
  public static final int GROUPS = 128;

  /** Most keys are no longer, and a loop costs more to enter than these words cost to hash. */
  public static final int UNROLLED_WORDS = 4;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  /** Random, so that no input can be made to collide in a table. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private Hashes() {}

  /** The group of a key, which decides its partition and where it is stored. */
  public static int group(long[] words, int from, int length) {
    long hash = length > 0 ? step(0, words[from]) : 0;
    hash = length > 1 ? step(hash, words[from + 1]) : hash;
    hash = length > 2 ? step(hash, words[from + 2]) : hash;
    hash = length > 3 ? step(hash, words[from + 3]) : hash;
    for (int i = UNROLLED_WORDS; i < length; i++) {
      hash = step(hash, words[from + i]);
    }
    return (int) (hash >>> 57);
  }

  /** A hash of some bytes that may be stored, as it is the same in every process. */
  public static long frozen(Slice value) {
    long hash = value.length;
    for (int done = 0; done < value.length; done += Long.BYTES) {
      long word = Bytes.prefix(value.bytes, value.offset + done, value.length - done);
      hash = step(hash, word);
    }
    return hash;
  }

  /** The partition that owns a group. */
  public static int partition(int group, int partitions) {
    return group * partitions / GROUPS;
  }

  /** The hash by which a table finds a key. Its high bits are the good ones. */
  public static long slot(long[] words, int from, int length) {
    long hash = length > 0 ? mix(SEED, words[from]) : SEED;
    hash = length > 1 ? mix(hash, words[from + 1]) : hash;
    hash = length > 2 ? mix(hash, words[from + 2]) : hash;
    hash = length > 3 ? mix(hash, words[from + 3]) : hash;
    for (int i = UNROLLED_WORDS; i < length; i++) {
      hash = mix(hash, words[from + i]);
    }
    return hash * GOLDEN;
  }

  /** The same for a key of two words. */
  public static long slot(long first, long second) {
    return mix(mix(SEED, first), second) * GOLDEN;
  }

  private static long step(long hash, long word) {
    return (Long.rotateLeft(hash, 29) ^ word) * GOLDEN;
  }

  private static long mix(long hash, long word) {
    long mixed = hash ^ word;
    return Math.multiplyHigh(mixed, GOLDEN) ^ (mixed * GOLDEN) ^ SEED;
  }
}
