package dev.millrace.runtime.connector.spec;

import dev.millrace.runtime.connector.TableInfo;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of options' values that a program fills in when it runs. */
final class Placeholders {
  /** Ends a check at compile time that has come to a value which is not known yet. */
  static final class Unfilled extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w.-]+)}");

  private Placeholders() {}

  static boolean occurIn(String text) {
    return PLACEHOLDER.matcher(text).find();
  }

  /** Values go in as they are, and are not searched for further placeholders. */
  static TableInfo fill(TableInfo table, @Nullable Map<String, String> values) {
    if (values == null) {
      return table;
    }
    Map<String, String> filled = new LinkedHashMap<>(table.options());
    filled.replaceAll(
        (key, text) -> PLACEHOLDER.matcher(text).replaceAll(found -> value(key, found, values)));
    return table.withOptions(filled);
  }

  private static String value(String key, MatchResult found, Map<String, String> values) {
    String name = found.group(1);
    String value = values.get(name);
    if (value == null) {
      throw InvalidTableException.invalid(
          "the placeholder ${" + name + "} in the option '" + key + "' has no value",
          "call placeholder(\"" + name + "\", ...) on Engine.builder()");
    }
    return Matcher.quoteReplacement(value);
  }
}
