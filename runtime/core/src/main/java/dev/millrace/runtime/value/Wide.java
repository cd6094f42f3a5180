package dev.millrace.runtime.value;

/** A reusable holder of a two-word value: a DECIMAL above 18 digits, or a nanosecond timestamp. */
public final class Wide {
  public long high;
  public long low;

  public Wide set(long high, long low) {
    this.high = high;
    this.low = low;
    return this;
  }

  /** Sets the 128-bit integer that equals {@code value}. */
  public Wide set(long value) {
    return set(value >> 63, value);
  }

  public boolean fitsWord() {
    return high == low >> 63;
  }

  public static int compare(Wide a, Wide b) {
    return a.high != b.high ? Long.compare(a.high, b.high) : Long.compareUnsigned(a.low, b.low);
  }
}
