package dev.millrace.runtime.format.json;

import dev.millrace.runtime.connector.spec.InvalidTableException;
import dev.millrace.runtime.connector.spec.Option;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.value.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Holds names against an option's regular expression. Runs of one name are tested once. */
final class NameFilter {
  private final Pattern pattern;
  private byte[] last = Bytes.EMPTY;
  private boolean lastMatched;

  private NameFilter(Pattern pattern) {
    this.pattern = pattern;
    this.lastMatched = pattern.matcher("").matches();
  }

  /** Null if the option is not set. */
  static @Nullable NameFilter of(Options options, Option option) {
    try {
      return options.has(option) ? new NameFilter(Pattern.compile(options.string(option))) : null;
    } catch (PatternSyntaxException malformed) {
      throw InvalidTableException.invalid(
          "the option '"
              + options.key(option)
              + "' is no regular expression: "
              + malformed.getDescription(),
          null);
    }
  }

  boolean matches(byte[] bytes, int from, int to) {
    if (!Arrays.equals(last, 0, last.length, bytes, from, to)) {
      last = Arrays.copyOfRange(bytes, from, to);
      lastMatched = pattern.matcher(new String(last, StandardCharsets.UTF_8)).matches();
    }
    return lastMatched;
  }
}
