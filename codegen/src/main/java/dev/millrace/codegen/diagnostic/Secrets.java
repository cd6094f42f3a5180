package dev.millrace.codegen.diagnostic;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the values of secret options out of everything that is shown. */
public final class Secrets {
  private static final String HIDDEN = "******";
  private static final String SECRET_WORDS =
      "password|passwd|pwd|passphrase|secret|token|jaas|credential|authorization|user[._-]?info"
          + "|(?:api|access|private|service|account|keystore)[._-]?key|auth-params";
  private static final Pattern SECRET_KEY = Pattern.compile(SECRET_WORDS, Pattern.CASE_INSENSITIVE);

  /**
   * A secret word, the rest of its key, and all up to the value. Quotes and the equals sign are
   * optional, because excerpts are shown for the very statements that get them wrong.
   */
  private static final Pattern BEFORE_VALUE =
      Pattern.compile(
          "(?:"
              + SECRET_WORDS
              + ")[\\w.-]{0,200}+(?:['\"`]?\\s*+[=:]+>?\\s*+|['\"`]\\s++(?=['\"]))",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern URL_PASSWORD =
      Pattern.compile("://[^\\s:/'@]{0,200}+:([^\\s'/]{1,500})@");

  private Secrets() {}

  public static boolean isSecret(String optionKey) {
    return SECRET_KEY.matcher(optionKey).find();
  }

  /** The options, in order, fit to be shown. */
  public static Map<String, String> redact(Map<String, String> options) {
    Map<String, String> shown = new LinkedHashMap<>();
    options.forEach((key, value) -> shown.put(key, isSecret(key) ? HIDDEN : redact(value)));
    return shown;
  }

  /** The text with a star for each character of a secret, so that offsets stay as they are. */
  public static String redact(String text) {
    char[] shown = text.toCharArray();
    Matcher key = BEFORE_VALUE.matcher(text);
    while (key.find()) {
      hideValue(text, key.end(), shown);
    }
    Matcher url = URL_PASSWORD.matcher(text);
    while (url.find()) {
      hide(shown, url.start(1), url.end(1));
    }
    return new String(shown);
  }

  private static void hideValue(String text, int start, char[] shown) {
    if (start == text.length()) {
      return;
    }
    char first = text.charAt(start);
    if (first == '\'' || first == '"' || first == '`') {
      hide(shown, start + 1, endOfQuoted(text, start));
      return;
    }
    int end = start;
    while (end < text.length() && "&;,')\r\n".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    hide(shown, start, end);
  }

  /** Only a quote before a separator closes a value: a user may forget to double one inside it. */
  private static int endOfQuoted(String text, int open) {
    char quote = text.charAt(open);
    for (int i = open + 1; i < text.length(); i++) {
      if (text.charAt(i) != quote) {
        continue;
      }
      char next = i + 1 < text.length() ? text.charAt(i + 1) : ' ';
      if (next == quote) {
        i++;
      } else if (Character.isWhitespace(next) || ",);".indexOf(next) >= 0) {
        return i;
      }
    }
    return text.length();
  }

  private static void hide(char[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] != '\n' && text[i] != '\r') {
        text[i] = '*';
      }
    }
  }
}
