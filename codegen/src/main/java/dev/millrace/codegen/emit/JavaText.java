package dev.millrace.codegen.emit;

import com.palantir.javapoet.JavaFile;
import java.util.HexFormat;

/** Spells generated source in ASCII, so that it means the same in any encoding. */
public final class JavaText {
  private JavaText() {}

  public static String of(JavaFile file) {
    String text = file.toString();
    StringBuilder ascii = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        ascii.append(c);
      } else {
        ascii.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return ascii.toString();
  }
}
