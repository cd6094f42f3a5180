package dev.millrace.cli;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.text.RowText;
import dev.millrace.runtime.text.TimePrinter;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Wide;
import java.time.Instant;
import java.time.ZoneId;

/** Spells values for people: timestamps as SQL writes them, and in the session's time zone. */
final class CellText {
  private final ZoneId zone;

  CellText(ZoneId zone) {
    this.zone = zone;
  }

  String of(Column column, int row) {
    if (column.isNull(row)) {
      return "<NULL>";
    }
    return column.type.kind().isTimestamp() ? timestamp(column, row) : RowText.value(column, row);
  }

  private String timestamp(Column column, int row) {
    Wide time =
        column.layout == Layout.WIDE
            ? column.wide(row, new Wide())
            : new Wide().set(column.words[row], 0);
    long micros = time.high;
    if (column.type.kind() == TypeKind.TIMESTAMP_LTZ) {
      Instant instant = Instant.ofEpochSecond(Math.floorDiv(micros, Calendar.MICROS_PER_SECOND));
      micros += zone.getRules().getOffset(instant).getTotalSeconds() * Calendar.MICROS_PER_SECOND;
    }
    return TimePrinter.printTimestamp(micros, time.low, column.type.precision(), new SliceBuilder())
        .toString();
  }
}
