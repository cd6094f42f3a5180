package dev.millrace.codegen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.runtime.function.Casts;
import dev.millrace.runtime.function.Zone;
import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.value.Wide;

/** Writes the casts among dates, times and timestamps. They truncate. */
final class TimeConversions {
  private static final int MICROSECOND_DIGITS = SqlType.MAX_WORD_TIMESTAMP_DIGITS;

  private TimeConversions() {}

  static Value convert(Body body, Value value, SqlType to) {
    SqlType from = value.type();
    boolean wide = from.layout() == Layout.WIDE;
    CodeBlock micros = CodeBlock.of(wide ? "$L.high" : "$L", value.code());
    if (from.kind() == TypeKind.DATE) {
      micros = CodeBlock.of("$L * $T.MICROS_PER_DAY", micros, Calendar.class);
    }
    boolean toInstant = to.kind() == TypeKind.TIMESTAMP_LTZ;
    if (toInstant != (from.kind() == TypeKind.TIMESTAMP_LTZ)) {
      String zone = body.kernel.object(Zone.class);
      micros = CodeBlock.of(toInstant ? "$L.toInstant($L)" : "$L.toLocal($L)", zone, micros);
    }
    if (to.kind() == TypeKind.DATE) {
      return body.define(to, value.isNull(), "$T.dayOfMicros($L)", Calendar.class, micros);
    } else if (to.kind() == TypeKind.TIME) {
      micros = CodeBlock.of("$T.timeOfMicros($L)", Calendar.class, micros);
    }
    if (to.layout() == Layout.WIDE) {
      return body.define(
          to,
          value.isNull(),
          "$1T.truncate($2L.set($3L, $4L), $5L, $2L)",
          Casts.class,
          body.kernel.object(Wide.class),
          micros,
          wide ? value.code() + ".low" : "0L",
          to.precision());
    }
    if (to.precision() < Math.min(from.precision(), MICROSECOND_DIGITS)) {
      String unit = Constants.integer(Ascii.powerOfTen(MICROSECOND_DIGITS - to.precision()));
      micros = CodeBlock.of("$T.truncate($L, $L)", Casts.class, micros, unit);
    }
    return body.define(to, value.isNull(), "$L", micros);
  }
}
