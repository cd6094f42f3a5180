package dev.millrace.runtime.connector.spec;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;

/** A connector's or a format's view of a table's options. It never prints their values. */
public final class Options {
  private final Map<String, String> values;
  private final String prefix;
  private final boolean filled;

  /** Keys are looked up with {@code prefix} before them, as {@code csv.} for that format. */
  public Options(Map<String, String> values, String prefix) {
    this(values, prefix, true);
  }

  /**
   * Unless {@code filled}, reading a value with a placeholder throws {@link Placeholders.Unfilled}.
   */
  Options(Map<String, String> values, String prefix, boolean filled) {
    this.filled = filled;
    this.values = values;
    this.prefix = prefix;
  }

  /** The key as the user writes it. */
  public String key(Option option) {
    return prefix + option.key();
  }

  /** Whether the user set the option. */
  public boolean has(Option option) {
    return values.containsKey(key(option));
  }

  public String string(Option option) {
    return (String) value(option);
  }

  public boolean flag(Option option) {
    return (Boolean) value(option);
  }

  /** A COUNT, or a SIZE in bytes. */
  public long count(Option option) {
    return (Long) value(option);
  }

  public BigDecimal number(Option option) {
    return (BigDecimal) value(option);
  }

  public byte character(Option option) {
    return (Byte) value(option);
  }

  public Duration duration(Option option) {
    return (Duration) value(option);
  }

  /** Throws {@link InvalidTableException} if the option's value is malformed. */
  public void check(Option option) {
    value(option);
  }

  Object value(Option option) {
    String text = values.getOrDefault(key(option), option.fallback());
    if (text == null) {
      throw InvalidTableException.invalid(
          "the option '" + key(option) + "' is missing", "add it to the WITH clause");
    } else if (!filled && Placeholders.occurIn(text)) {
      throw new Placeholders.Unfilled();
    }
    Object value = option.type().parse(text, option.choices());
    if (value == null) {
      // The value stays out of the message, since any value may be a secret put in the wrong place.
      String expected = option.type().expected + " " + String.join(", ", option.choices());
      throw InvalidTableException.invalid(
          "the option '" + key(option) + "' must be " + expected.strip(), null);
    }
    return value;
  }
}
