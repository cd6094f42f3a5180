package dev.millrace.runtime.aggregate;

/**
 * Remembers which calls have seen the last few thousand DISTINCT words, so that the values which
 * repeat most never reach the table. It is sound only where no row is retracted, and because no
 * group's id is used twice.
 */
final class RecentValues {
  private static final int BITS = 12;
  private static final int STRIDE = 3;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** A group's id, a value, and the mask of the calls that have seen it. */
  private final long[] places = new long[STRIDE << BITS];

  /**
   * Notes that some calls see a value, and returns whether all are known to have seen it before.
   */
  boolean repeats(long id, long word, long calls) {
    long[] all = places;
    int at = STRIDE * (int) (((id * SPREAD + word) * SPREAD) >>> (Long.SIZE - BITS));
    long seen = ((all[at] ^ id) | (all[at + 1] ^ word)) == 0 ? all[at + 2] : 0;
    if ((calls & ~seen) == 0) {
      return true;
    }
    all[at] = id;
    all[at + 1] = word;
    all[at + 2] = seen | calls;
    return false;
  }
}
