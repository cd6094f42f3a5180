package dev.millrace.runtime.connector.file;

import dev.millrace.MillraceException;
import java.nio.file.Path;
import java.util.HexFormat;

/** Tells from its first bytes that a file is not UTF-8 text, so that the message can say why. */
final class FileSignature {
  static final int LENGTH = 4;

  private FileSignature() {}

  /** Where the text begins: after the byte order mark, if there is one. */
  static int textStart(byte[] first, Path path) {
    String hex = HexFormat.of().formatHex(first);
    if (hex.startsWith("fffe") || hex.startsWith("feff") || isWideAscii(first)) {
      throw refusal(path, "it is UTF-16 or UTF-32", "save it as UTF-8");
    } else if (hex.startsWith("1f8b") || hex.equals("28b52ffd")) {
      throw refusal(path, "compressed files are not supported yet", "decompress it");
    } else if (hex.equals("504b0304")) {
      throw refusal(path, "it is a zip archive or a spreadsheet", "unpack it, or save it as text");
    }
    return hex.startsWith("efbbbf") ? 3 : 0;
  }

  private static boolean isWideAscii(byte[] first) {
    return first.length == LENGTH
        && ((first[0] == 0 && first[2] == 0) != (first[1] == 0 && first[3] == 0));
  }

  private static MillraceException refusal(Path path, String reason, String fix) {
    return new MillraceException("can't read " + path + ": " + reason + "\n  fix: " + fix);
  }
}
