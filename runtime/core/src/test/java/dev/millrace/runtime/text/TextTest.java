package dev.millrace.runtime.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.ValueException;
import dev.millrace.runtime.value.Wide;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextTest {
  private final Random random = new Random(1);
  private final SliceBuilder out = new SliceBuilder();

  private static byte[] bytes(Object text) {
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  @Test
  void calendarAgreesWithJava() {
    for (long day = -800_000; day < 3_000_000; day += 13) {
      LocalDate date = LocalDate.ofEpochDay(day);
      long civil = Calendar.civil(day);
      assertThat(
              LocalDate.of(Calendar.yearOf(civil), Calendar.monthOf(civil), Calendar.dayOf(civil)))
          .isEqualTo(date);
      assertThat(Calendar.epochDay(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
          .isEqualTo(day);
      assertThat(Calendar.monthLength(date.getYear(), date.getMonthValue()))
          .isEqualTo(date.lengthOfMonth());
    }
  }

  @Test
  void numbersAgreeWithJava() {
    for (int i = 0; i < 50_000; i++) {
      long value = i < 2 ? Long.MAX_VALUE + i : random.nextLong() >> random.nextInt(64);
      assertThat(IntegerText.print(value, out.clear())).hasToString(Long.toString(value));
      assertThat(IntegerText.parse(out.bytes, 0, out.length)).isEqualTo(value);

      BigDecimal decimal = BigDecimal.valueOf(value, random.nextInt(21));
      assertThat(DecimalText.print(value, decimal.scale(), out.clear()))
          .hasToString(decimal.toPlainString());
      int scale = random.nextInt(8);
      Wide parsed = DecimalText.parseWide(out.bytes, 0, out.length, 38, scale, new Wide());
      assertThat(DecimalText.toBigDecimal(parsed, scale))
          .isEqualTo(decimal.setScale(scale, RoundingMode.HALF_UP));

      assertThat(FloatText.printDouble(decimal.doubleValue(), out.clear()))
          .hasToString(Double.toString(decimal.doubleValue()));
    }
  }

  @Test
  void timestampsAgreeWithJava() {
    for (int i = 0; i < 50_000; i++) {
      long micros = random.nextLong(-60_000_000_000_000_000L, 250_000_000_000_000_000L);
      micros -= Math.floorMod(micros, Ascii.powerOfTen(random.nextInt(10)));
      Instant instant =
          Instant.EPOCH.plusSeconds(micros / 1_000_000).plusNanos(micros % 1_000_000 * 1000);
      byte[] local = bytes(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
      assertThat(TimeParser.parseTimestamp(local, 0, local.length, 6)).isEqualTo(micros);
      byte[] zoned =
          bytes(instant.atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-3, 4))));
      assertThat(TimeParser.parseInstant(zoned, 0, zoned.length, 6, ZoneOffset.MAX))
          .isEqualTo(micros);
      TimePrinter.printTimestamp(micros, 0, TimePrinter.NEEDED_DIGITS, out.clear());
      assertThat(TimeParser.parseTimestamp(out.bytes, 0, out.length, 3))
          .isEqualTo(micros - Math.floorMod(micros, 1000));
    }
  }

  @Test
  void refusesWhatIsNoValue() {
    for (String text :
        List.of(
            "",
            "-",
            "1e2",
            "1 2",
            "9223372036854775808",
            "-9223372036854775809",
            "184467440737095516160")) {
      assertThatThrownBy(() -> IntegerText.parse(bytes(text), 0, text.length()))
          .hasMessageContaining("'" + text + "'");
    }
    for (String text : List.of(".", "1.2.3", "999.995", "1e999999999")) {
      assertThatThrownBy(() -> DecimalText.parse(bytes(text), 0, text.length(), 5, 2))
          .hasMessageContaining(text);
    }
    for (String text : List.of("", "5d", "1e999", "1,5")) {
      assertThatThrownBy(() -> FloatText.parseDouble(bytes(text), 0, text.length()))
          .isInstanceOf(ValueException.class);
    }
    for (String text :
        List.of(
            "2023-02-29 00:00:00",
            "2024-01-01 24:00:00",
            "2024-01-01 00:60:00",
            "2024-01-01 00:00:00.",
            "2024-01-01T00:00:00Z",
            "01/02/2024")) {
      assertThatThrownBy(() -> TimeParser.parseTimestamp(bytes(text), 0, text.length(), 3))
          .hasMessageContaining(text);
    }
  }
}
