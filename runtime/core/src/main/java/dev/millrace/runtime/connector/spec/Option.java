package dev.millrace.runtime.connector.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key of a table's WITH clause. In a key, {@code #} stands for any text, such as a column.
 *
 * @param fallback the value when the key is absent, if it has one
 * @param choices the values that a CHOICE may have, in any case
 */
public record Option(
    String key,
    OptionType type,
    @Nullable String fallback,
    boolean required,
    List<String> choices) {

  public static Option of(String key, OptionType type) {
    return new Option(key, type, null, false, List.of());
  }

  public static Option of(String key, OptionType type, String fallback) {
    return new Option(key, type, fallback, false, List.of());
  }

  public static Option required(String key, OptionType type) {
    return new Option(key, type, null, true, List.of());
  }

  /** A boolean that is false unless set. */
  public static Option flag(String key) {
    return of(key, OptionType.BOOLEAN, "false");
  }

  /** The first choice is the default. */
  public static Option choice(String key, String... choices) {
    return new Option(key, OptionType.CHOICE, choices[0], false, List.of(choices));
  }

  /** This option with {@code name} in place of its key's {@code #}. */
  public Option named(String name) {
    return withKey(key.replace("#", name));
  }

  Option withKey(String key) {
    return new Option(key, type, fallback, required, choices);
  }

  static boolean matches(String pattern, String key) {
    int wildcard = pattern.indexOf('#');
    if (wildcard < 0) {
      return pattern.equals(key);
    }
    return key.length() >= pattern.length()
        && key.startsWith(pattern.substring(0, wildcard))
        && key.endsWith(pattern.substring(wildcard + 1));
  }
}
