package dev.millrace.runtime.aggregate;

/**
 * A sum of doubles that values can leave again. It is the plain running sum, as Flink's is, until
 * rounding has visibly spoilt that, as when a huge value has come and gone; and infinities and NaNs
 * are counted apart, so that they leave no trace.
 */
public final class RetractableSum {
  public static final int WORDS = 5;

  private static final int SUM = 0;
  private static final int LOST = 1;
  private static final int NANS = 2;
  private static final int POSITIVE_INFINITIES = 3;
  private static final int NEGATIVE_INFINITIES = 4;

  /** The share of the sum that may be lost to rounding before it is put back. */
  private static final double TOLERANCE = 1e-12;

  private RetractableSum() {}

  /** Adds a value, given as its bits, {@code times} times: 1 or -1. */
  public static void add(long[] state, int at, long bits, int times) {
    double value = Double.longBitsToDouble(bits);
    if (Double.isFinite(value)) {
      addFinite(state, at, times * value);
    } else {
      state[
              at
                  + (Double.isNaN(value)
                      ? NANS
                      : value > 0 ? POSITIVE_INFINITIES : NEGATIVE_INFINITIES)] +=
          times;
    }
  }

  public static void merge(long[] state, int at, long[] other, int otherAt) {
    addFinite(state, at, Double.longBitsToDouble(other[otherAt + SUM]));
    state[at + LOST] = Sums.addFloating(state[at + LOST], other[otherAt + LOST]);
    for (int count = NANS; count < WORDS; count++) {
      state[at + count] += other[otherAt + count];
    }
  }

  /** The bits of the sum. */
  public static long result(long[] state, int at) {
    double sum = Double.longBitsToDouble(state[at + SUM]);
    double lost = Double.longBitsToDouble(state[at + LOST]);
    sum += Math.abs(lost) > TOLERANCE * Math.abs(sum) ? lost : 0;
    sum += state[at + NANS] > 0 ? Double.NaN : 0;
    sum += state[at + POSITIVE_INFINITIES] > 0 ? Double.POSITIVE_INFINITY : 0;
    sum += state[at + NEGATIVE_INFINITIES] > 0 ? Double.NEGATIVE_INFINITY : 0;
    return Double.doubleToRawLongBits(sum);
  }

  private static void addFinite(long[] state, int at, double value) {
    double before = Double.longBitsToDouble(state[at + SUM]);
    double sum = before + value;
    double lost =
        Math.abs(before) >= Math.abs(value) ? (before - sum) + value : (value - sum) + before;
    state[at + SUM] = Double.doubleToRawLongBits(sum);
    state[at + LOST] = Sums.addFloating(state[at + LOST], Double.doubleToRawLongBits(lost));
  }
}
