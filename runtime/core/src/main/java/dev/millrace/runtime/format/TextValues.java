package dev.millrace.runtime.format;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.text.BooleanText;
import dev.millrace.runtime.text.DecimalText;
import dev.millrace.runtime.text.FloatText;
import dev.millrace.runtime.text.IntegerText;
import dev.millrace.runtime.text.TimeParser;
import dev.millrace.runtime.text.TimePrinter;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.ValueException;
import dev.millrace.runtime.value.Wide;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;

/** Values of every type that is not nested, as CSV and JSON spell them. For one thread. */
public final class TextValues {
  private final ZoneId zone;
  private final Wide wide = new Wide();

  /**
   * @param zone that of a TIMESTAMP_LTZ which is written with no offset
   */
  public TextValues(ZoneId zone) {
    this.zone = zone;
  }

  /**
   * Stores the value that a range spells. A string borrows {@code bytes}.
   *
   * @throws ValueException if the range spells no value of the column's type
   */
  public void read(byte[] bytes, int from, int to, Column column, int row) {
    SqlType type = column.type;
    if (column.layout == Layout.WORD) {
      column.words[row] = word(bytes, from, to, type);
    } else if (column.layout == Layout.WIDE) {
      column.setWide(row, wide(bytes, from, to, type));
    } else if (type.kind().isString()) {
      Utf8.check(bytes, from, to);
      if (column.bytes != bytes) {
        column.borrow(bytes);
      }
      column.words[row] = Slice.range(from, to - from);
    } else {
      byte[] value = base64(bytes, from, to);
      column.setSlice(row, value, 0, value.length);
    }
  }

  /**
   * Prints a value whose layout is WORD, with {@code low} 0, or WIDE.
   *
   * @param separator what stands between a timestamp's date and time
   */
  public void print(SqlType type, long word, long low, byte separator, SliceBuilder out) {
    switch (type.kind()) {
      case BOOLEAN -> BooleanText.print(word != 0, out);
      case FLOAT -> FloatText.printFloat((float) Double.longBitsToDouble(word), out);
      case DOUBLE -> FloatText.printDouble(Double.longBitsToDouble(word), out);
      case DECIMAL ->
          DecimalText.printWide(
              type.layout() == Layout.WIDE ? wide.set(word, low) : wide.set(word),
              type.scale(),
              out);
      case DATE -> TimePrinter.printDate(word, out);
      case TIME -> TimePrinter.printTime(word, TimePrinter.NEEDED_DIGITS, out);
      case TIMESTAMP ->
          TimePrinter.printTimestamp(word, low, TimePrinter.NEEDED_DIGITS, separator, out);
      case TIMESTAMP_LTZ ->
          TimePrinter.printTimestamp(word, low, TimePrinter.NEEDED_DIGITS, separator, out)
              .append((byte) 'Z');
      case INTERVAL_TIME -> IntegerText.print(word / Calendar.MICROS_PER_MILLI, out);
      default -> IntegerText.print(word, out);
    }
  }

  public static void printBinary(Slice value, SliceBuilder out) {
    byte[] text = Base64.getEncoder().encode(value.toByteArray());
    out.append(text, 0, text.length);
  }

  private long word(byte[] bytes, int from, int to, SqlType type) {
    int precision = type.precision();
    return switch (type.kind()) {
      case BOOLEAN -> BooleanText.parse(bytes, from, to) ? 1 : 0;
      case FLOAT -> Double.doubleToLongBits(FloatText.parseFloat(bytes, from, to));
      case DOUBLE -> Double.doubleToLongBits(FloatText.parseDouble(bytes, from, to));
      case DECIMAL -> DecimalText.parse(bytes, from, to, precision, type.scale());
      case DATE -> TimeParser.parseDate(bytes, from, to);
      case TIME -> TimeParser.parseTime(bytes, from, to, precision);
      case TIMESTAMP -> TimeParser.parseTimestamp(bytes, from, to, precision);
      case TIMESTAMP_LTZ -> TimeParser.parseInstant(bytes, from, to, precision, zone);
      case INTERVAL_MONTHS -> IntegerText.parse(bytes, from, to, TypeKind.INT);
      case INTERVAL_TIME -> DecimalText.parse(bytes, from, to, SqlType.MAX_WORD_DECIMAL_DIGITS, 3);
      case NULL -> throw new ValueException(Ascii.quote(bytes, from, to) + " is not NULL");
      default -> IntegerText.parse(bytes, from, withoutZeroFraction(bytes, from, to), type.kind());
    };
  }

  private Wide wide(byte[] bytes, int from, int to, SqlType type) {
    return switch (type.kind()) {
      case DECIMAL -> DecimalText.parseWide(bytes, from, to, type.precision(), type.scale(), wide);
      case TIMESTAMP -> TimeParser.parseTimestampWide(bytes, from, to, type.precision(), wide);
      default -> TimeParser.parseInstantWide(bytes, from, to, type.precision(), zone, wide);
    };
  }

  /** Many tools write the integer 3 as 3.0. Three zeros are left, as 3.000 may mean 3,000. */
  private static int withoutZeroFraction(byte[] bytes, int from, int to) {
    int at = to - 1;
    while (at > from && bytes[at] == '0') {
      at--;
    }
    return at > from && bytes[at] == '.' && to - at != ".000".length() ? at : to;
  }

  private static byte[] base64(byte[] bytes, int from, int to) {
    try {
      return Base64.getDecoder().decode(Arrays.copyOfRange(bytes, from, to));
    } catch (IllegalArgumentException malformed) {
      throw new ValueException(Ascii.quote(bytes, from, to) + " is not Base64");
    }
  }
}
