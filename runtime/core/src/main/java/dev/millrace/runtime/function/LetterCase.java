package dev.millrace.runtime.function;

import static dev.millrace.runtime.text.Ascii.EACH_BYTE;
import static dev.millrace.runtime.text.Ascii.HIGH_BITS;

import dev.millrace.runtime.value.Bytes;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.Locale;

/** Changes the case of UTF-8 text, as {@link String} does in the root locale. */
final class LetterCase {
  private LetterCase() {}

  static Slice change(Slice text, boolean upper, SliceBuilder out) {
    int length = text.length;
    byte[] changed = out.clear().reserve(length + Long.BYTES);
    // Adding these sets the high bit of each byte from the first letter, and past the last.
    long fromFirst = (0x80 - (upper ? 'a' : 'A')) * EACH_BYTE;
    long pastLast = (0x7F - (upper ? 'z' : 'Z')) * EACH_BYTE;
    for (int i = 0; i < length; i += Long.BYTES) {
      long word = Bytes.prefix(text.bytes, text.offset + i, length - i);
      if ((word & HIGH_BITS) != 0) {
        return changeBeyondAscii(text, upper, out);
      }
      long letters = (word + fromFirst) & ~(word + pastLast) & HIGH_BITS;
      Bytes.putLong(changed, i, word ^ (letters >>> 2));
    }
    out.length = length;
    return out;
  }

  private static Slice changeBeyondAscii(Slice text, boolean upper, SliceBuilder out) {
    for (int at = text.offset; at < text.end(); ) {
      int next = Utf8.next(text.bytes, at, text.end());
      int letter = Utf8.codePoint(text.bytes, at, next);
      if (upper ? mayExpandInUpperCase(letter) : isSpecialInLowerCase(letter)) {
        String all = text.toString();
        return out.clear()
            .append(upper ? all.toUpperCase(Locale.ROOT) : all.toLowerCase(Locale.ROOT));
      }
      Utf8.append(upper ? Character.toUpperCase(letter) : Character.toLowerCase(letter), out);
      at = next;
    }
    return out;
  }

  /** The letters of Unicode's SpecialCasing.txt that become several, as ß becomes SS. */
  private static boolean mayExpandInUpperCase(int letter) {
    return switch (letter) {
      case 0xDF, 0x149, 0x1F0, 0x390, 0x3B0, 0x587 -> true;
      default ->
          (letter >= 0x1E96 && letter <= 0x1E9A)
              || (letter >= 0x1F50 && letter <= 0x1FFC)
              || (letter >= 0xFB00 && letter <= 0xFB17);
    };
  }

  /** A dotted capital I becomes two characters, and a sigma depends on its place in the word. */
  private static boolean isSpecialInLowerCase(int letter) {
    return letter == 0x130 || letter == 0x3A3;
  }
}
