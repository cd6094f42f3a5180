package dev.millrace.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

/** Holds the functions that scan bytes against the JDK's, on random text. */
class StringsTest {
  private static final int TRIALS = 20_000;

  private final Random random = new Random(1);
  private final SliceBuilder out = new SliceBuilder();

  private String any(int most, String... pieces) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(most + 1); i > 0; i--) {
      text.append(pieces[random.nextInt(pieces.length)]);
    }
    return text.toString();
  }

  private String text(int most) {
    return random.nextBoolean() ? any(most, "a", "b", "/") : any(most, "a", "b", "/", "é", "😀");
  }

  /** The text among other bytes, which must not count. */
  private Slice embedded(String text) {
    byte[] before = any(3, "a", "/").getBytes(StandardCharsets.UTF_8);
    SliceBuilder all = new SliceBuilder().clear().append(before, 0, before.length).append(text);
    int length = all.length - before.length;
    return new Slice().set(all.append(text(6)).toByteArray(), before.length, length);
  }

  @Test
  void countsCutsSplitsAndReplaces() {
    for (int i = 0; i < TRIALS; i++) {
      String text = text(i % 2 == 0 ? 30 : 200);
      String part = "a" + text(2);
      int n = random.nextInt(text.length() / 2 + 1);
      String other = text(2);
      Slice slice = embedded(text);
      String[] parts = text.split(Pattern.quote(part), -1);
      int[] middle = text.codePoints().skip(n).limit(9).toArray();

      assertThat(StringFunctions.charLength(slice)).isEqualTo(text.codePoints().count());
      assertThat(StringFunctions.substring(slice, n + 1, 9, out))
          .hasToString(new String(middle, 0, middle.length));
      assertThat(StringFunctions.replace(slice, embedded(part), embedded(other), out))
          .hasToString(text.replace(part, other));
      assertThat(Objects.toString(StringFunctions.splitIndex(slice, embedded(part), n, out), null))
          .isEqualTo(n < parts.length && !text.isEmpty() ? parts[n] : null);
    }
  }

  @Test
  void changesTheCaseOfEveryCharacter() {
    for (int letter = 0; letter < 0x1F000; letter++) {
      if (Character.getType(letter) != Character.SURROGATE) {
        String text = "Az" + Character.toString(letter);
        assertThat(StringFunctions.lower(embedded(text), out))
            .hasToString(text.toLowerCase(Locale.ROOT));
        assertThat(StringFunctions.upper(embedded(text), out))
            .hasToString(text.toUpperCase(Locale.ROOT));
      }
    }
  }

  @Test
  void likeAgreesWithARegularExpression() {
    for (int i = 0; i < TRIALS; i++) {
      String pattern = any(6, "a", "b", "é", "%", "%", "_");
      String text = text(10);
      assertThat(new LikePattern(pattern).matches(embedded(text)))
          .as("%s LIKE %s", text, pattern)
          .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
    }
  }

  @Test
  void regexFindsWhatTheJdkFinds() {
    String[] syntax =
        ("a b ab / é . ^ $ | ( ) (a|^) (?: (?i) (?<=a) (?!b) (?<n>b) [^/] []a] [a[b]] \\b \\w \\/"
                + " \\1 \\G \\Q \\E ? * + *? {2} {0,2} {1,} A")
            .split(" ", -1);
    int valid = 0;
    for (int i = 0; i < 5 * TRIALS; i++) {
      String pattern = any(7, syntax);
      Pattern reference;
      try {
        reference = Pattern.compile(pattern);
      } catch (PatternSyntaxException invalid) {
        continue;
      }
      valid++;
      Regex regex = new Regex(pattern);
      for (int j = 0; j < 4; j++) {
        String text = text(14);
        Matcher matcher = reference.matcher(text);
        int group = random.nextInt(matcher.groupCount() + 1);
        String expected = matcher.find() ? matcher.group(group) : null;
        // The JDK can match half of a surrogate pair, which UTF-8 cannot hold.
        if (expected == null || StandardCharsets.UTF_8.newEncoder().canEncode(expected)) {
          Slice found = PatternFunctions.regexpExtract(embedded(text), regex, group, out);
          assertThat(Objects.toString(found, null))
              .as("%s in %s", pattern, text)
              .isEqualTo(expected);
        }
      }
    }
    assertThat(valid).isGreaterThan(TRIALS);
  }

  @Test
  void aGroupMayRepeatMoreOftenThanTheStackAllows() {
    Slice text = Slice.of("ab".repeat(50_000));
    assertThat(PatternFunctions.regexpExtract(text, new Regex("(a|b)*"), out).length)
        .isEqualTo(text.length);
  }
}
