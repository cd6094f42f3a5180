package dev.millrace.runtime.format;

/** Checks that bytes are UTF-8. */
public final class Utf8 {
  private Utf8() {}

  /**
   * The length of the character at {@code at}, whose first byte is not ASCII, or -1 if it is
   * malformed, overlong or a surrogate. An ASCII byte must follow somewhere in the array.
   */
  public static int sequenceLength(byte[] bytes, int at) {
    int first = bytes[at] & 0xFF;
    int second = bytes[at + 1] & 0xFF;
    if (first < 0xC2 || first > 0xF4 || !continues(second)) {
      return -1;
    } else if (first < 0xE0) {
      return 2;
    } else if (!continues(bytes[at + 2])) {
      return -1;
    } else if (first < 0xF0) {
      return (first == 0xE0 && second < 0xA0) || (first == 0xED && second > 0x9F) ? -1 : 3;
    }
    boolean outside = (first == 0xF0 && second < 0x90) || (first == 0xF4 && second > 0x8F);
    return outside || !continues(bytes[at + 3]) ? -1 : 4;
  }

  private static boolean continues(int value) {
    return (value & 0xC0) == 0x80;
  }
}
