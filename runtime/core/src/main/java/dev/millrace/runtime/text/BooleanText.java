package dev.millrace.runtime.text;

import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;

/** Booleans as text. */
public final class BooleanText {
  private static final Slice TRUE = Slice.of("true");
  private static final Slice FALSE = Slice.of("false");

  private BooleanText() {}

  /** Reads true, t, yes, y or 1, and false, f, no, n or 0, in either case. */
  public static boolean parse(byte[] bytes, int from, int to) {
    int start = Ascii.trimStart(bytes, from, to);
    int end = Ascii.trimEnd(bytes, start, to);
    if (end - start == 1) {
      if ("tTyY1".indexOf(bytes[start]) >= 0) {
        return true;
      } else if ("fFnN0".indexOf(bytes[start]) >= 0) {
        return false;
      }
    } else if (Ascii.spells(bytes, start, end, "true") || Ascii.spells(bytes, start, end, "yes")) {
      return true;
    } else if (Ascii.spells(bytes, start, end, "false") || Ascii.spells(bytes, start, end, "no")) {
      return false;
    }
    throw Ascii.isNot(bytes, from, to, "true or false");
  }

  /** Prints in lower case. */
  public static SliceBuilder print(boolean value, SliceBuilder out) {
    return out.append(value ? TRUE : FALSE);
  }
}
