package dev.millrace.codegen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.function.CommonTypes;
import dev.millrace.runtime.function.Casts;
import dev.millrace.runtime.function.Decimals;
import dev.millrace.runtime.function.Int256;
import dev.millrace.runtime.function.NumberFunctions;
import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.text.IntegerText;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Wide;

/** Writes the casts among numbers, booleans and intervals. None wraps. */
final class NumberConversions {
  private NumberConversions() {}

  static Value convert(Body body, Value given, SqlType to) {
    Value value = asNumber(body, given);
    return switch (to.kind()) {
      case BOOLEAN ->
          body.define(
              to,
              value.isNull(),
              value.type().layout() == Layout.WIDE ? "($1L.high | $1L.low) != 0" : "$L != 0",
              value.code());
      case DECIMAL -> toDecimal(body, value, to);
      case DOUBLE -> toDouble(body, value);
      case FLOAT ->
          value.type().kind().isInteger()
              ? body.define(to, value.isNull(), "(float) $L", value.code())
              : body.define(
                  to, value.isNull(), "$T.toFloat($L)", Casts.class, toDouble(body, value).code());
      case INTERVAL_MONTHS -> value.as(to);
      case INTERVAL_TIME ->
          body.define(
              to, value.isNull(), "$T.multiply($L, 1000L)", NumberFunctions.class, value.code());
      default -> narrowed(body, toLong(body, value), to);
    };
  }

  /** A boolean is 0 or 1, and an interval counts months or milliseconds. */
  private static Value asNumber(Body body, Value value) {
    return switch (value.type().kind()) {
      case BOOLEAN -> body.define(SqlType.TINYINT, value.isNull(), "$L", value.word());
      case INTERVAL_MONTHS -> value.as(SqlType.BIGINT);
      case INTERVAL_TIME -> body.define(SqlType.BIGINT, value.isNull(), "$L / 1000", value.code());
      default -> value;
    };
  }

  private static Value toLong(Body body, Value value) {
    SqlType from = value.type();
    if (from.kind().isFloating()) {
      return body.define(
          SqlType.BIGINT, value.isNull(), "$T.toLong($L)", Casts.class, value.code());
    } else if (from.kind().isInteger()) {
      return value;
    }
    return body.define(
        SqlType.BIGINT,
        value.isNull(),
        "$T.toLong($L, $L, $L)",
        Decimals.class,
        Layouts.change(body, value, Wide.class).code(),
        from.scale(),
        body.kernel.object(Int256.class));
  }

  private static Value narrowed(Body body, Value value, SqlType to) {
    if (Conversions.changesNothing(value.type(), to, true)) {
      return value.as(to);
    }
    return body.define(
        to,
        value.isNull(),
        "$T.narrow($L, $L, $L)",
        Casts.class,
        value.code(),
        Constants.integer(IntegerText.max(to.kind())),
        body.kernel.literal(to));
  }

  private static Value toDouble(Body body, Value value) {
    if (value.type().kind().isFloating()) {
      return value;
    } else if (value.type().kind().isInteger()) {
      return body.define(SqlType.DOUBLE, value.isNull(), "(double) $L", value.code());
    }
    return body.define(
        SqlType.DOUBLE,
        value.isNull(),
        "$T.toDouble($L, $L)",
        Decimals.class,
        Layouts.change(body, value, Wide.class).code(),
        value.type().scale());
  }

  private static Value toDecimal(Body body, Value value, SqlType to) {
    SqlType from = value.type();
    int shift = to.scale() - from.scale();
    boolean alwaysFits =
        Constants.isExact(from)
            && shift >= 0
            && CommonTypes.wholeDigits(from) <= CommonTypes.wholeDigits(to);
    if (alwaysFits && to.layout() == Layout.WORD) {
      String factor = Constants.integer(Ascii.powerOfTen(shift));
      return body.define(to, value.isNull(), "$L * $L", value.code(), factor);
    } else if (alwaysFits && shift == 0) {
      return Layouts.change(body, value, Wide.class).as(to);
    }
    CodeBlock type = body.kernel.literal(to);
    CodeBlock step =
        from.kind().isFloating()
            ? CodeBlock.of(
                "fromDouble($L, $L, $L)", value.code(), type, body.kernel.object(Wide.class))
            : CodeBlock.of(
                "rescale($L, $L, $L, $L)",
                Layouts.change(body, value, Wide.class).code(),
                from.scale(),
                type,
                body.kernel.object(Int256.class));
    Value wide =
        body.define(Layouts.heldAs(to, Wide.class), value.isNull(), "$T.$L", Decimals.class, step);
    return Layouts.change(body, wide, Value.javaType(to)).as(to);
  }
}
