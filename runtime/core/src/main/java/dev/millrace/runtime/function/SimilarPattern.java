package dev.millrace.runtime.function;

import dev.millrace.runtime.value.ValueException;
import java.util.Locale;
import java.util.Map;

/** A SIMILAR TO pattern, as the regular expression that means the same. */
public final class SimilarPattern {
  private static final Map<String, String> CLASSES =
      Map.of(
          "[:ALPHA:]", "\\p{Alpha}",
          "[:UPPER:]", "\\p{Upper}",
          "[:LOWER:]", "\\p{Lower}",
          "[:DIGIT:]", "\\d",
          "[:SPACE:]", " ",
          "[:WHITESPACE:]", "\\s",
          "[:ALNUM:]", "\\p{Alnum}");

  final Regex regex;

  public SimilarPattern(String pattern) {
    this(pattern, -1);
  }

  public SimilarPattern(String pattern, String escape) {
    this(pattern, LikePattern.escapeCharacter(escape));
  }

  private SimilarPattern(String pattern, int escape) {
    StringBuilder translated = new StringBuilder("(?s)\\A(?:");
    boolean inBrackets = false;
    for (int at = 0; at < pattern.length(); ) {
      int character = pattern.codePointAt(at);
      int next = at + Character.charCount(character);
      String named = inBrackets ? className(pattern, at) : "";
      if (character == escape && next < pattern.length()) {
        appendLiteral(pattern.codePointAt(next), translated);
        next = pattern.offsetByCodePoints(next, 1);
      } else if (character == escape) {
        throw new ValueException("the pattern '" + pattern + "' ends in its escape character");
      } else if (CLASSES.containsKey(named)) {
        translated.append(CLASSES.get(named));
        next = at + named.length();
      } else if (!inBrackets && (character == '%' || character == '_')) {
        translated.append(character == '%' ? ".*" : ".");
      } else if ((inBrackets ? "]^-" : "[|*+?{},()0123456789").indexOf(character) >= 0) {
        translated.appendCodePoint(character);
        inBrackets = character == '[' || (inBrackets && character != ']');
      } else {
        appendLiteral(character, translated);
      }
      at = next;
    }
    regex = new Regex(translated.append(")\\z").toString(), pattern);
  }

  private static String className(String pattern, int at) {
    int close = pattern.startsWith("[:", at) ? pattern.indexOf(":]", at) : -1;
    return close < 0 ? "" : pattern.substring(at, close + 2).toUpperCase(Locale.ROOT);
  }

  private static void appendLiteral(int character, StringBuilder regex) {
    regex.append("\\x{").append(Integer.toHexString(character)).append('}');
  }
}
