package dev.millrace.runtime.function;

import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that match strings against patterns. */
public final class PatternFunctions {
  private PatternFunctions() {}

  @SqlFunction(
      name = "LIKE",
      operator = true,
      description = "Whether a string fits a pattern, where % is any text and _ any character.",
      example = "'50% off' LIKE '_0!%%' ESCAPE '!' => true")
  public static boolean like(Slice text, LikePattern pattern) {
    return pattern.matches(text);
  }

  @SqlFunction(
      name = "ILIKE",
      operator = true,
      description = "As LIKE, in either case.",
      example = "'Millrace' ILIKE 'mILL%' => true")
  public static boolean likeInEitherCase(Slice text, LowerCasePattern pattern, SliceBuilder lower) {
    return pattern.like.matches(StringFunctions.lower(text, lower));
  }

  @SqlFunction(
      name = "SIMILAR TO",
      operator = true,
      description = "As LIKE, with the alternatives, repetitions and classes of SQL's patterns.",
      example = "'apple' SIMILAR TO '(a|A)p+l_' => true")
  public static boolean similarTo(Slice text, SimilarPattern pattern) {
    return pattern.regex.find(text);
  }

  @SqlFunction(name = "REGEXP_EXTRACT")
  public static @Nullable Slice regexpExtract(Slice text, Regex regex, SliceBuilder out) {
    return regexpExtract(text, regex, 0, out);
  }

  @SqlFunction(
      name = "REGEXP_EXTRACT",
      description = "The first match of a Java regular expression, or a group of it; else NULL.",
      example = "REGEXP_EXTRACT('id=17&tag=red', 'tag=([^&]*)', 1) => red")
  public static @Nullable Slice regexpExtract(
      Slice text, Regex regex, long group, SliceBuilder out) {
    return regex.find(text) ? regex.group(group, out) : null;
  }

  /** The pattern of an ILIKE. */
  public static final class LowerCasePattern {
    private final LikePattern like;

    public LowerCasePattern(String pattern) {
      like = new LikePattern(pattern.toLowerCase(Locale.ROOT));
    }

    public LowerCasePattern(String pattern, String escape) {
      like = new LikePattern(pattern.toLowerCase(Locale.ROOT), escape.toLowerCase(Locale.ROOT));
    }
  }
}
