package dev.millrace.codegen.emit.expr;

import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Wide;

/** Moves exact numbers and timestamps between one word and two. */
final class Layouts {
  private Layouts() {}

  /** A type like this one whose values are a {@code Wide}, or are not, as the Java type is. */
  static SqlType heldAs(SqlType type, Class<?> javaType) {
    boolean wide = javaType == Wide.class;
    if (wide == (type.layout() == Layout.WIDE)) {
      return type;
    } else if (type.kind().isTimestamp()) {
      return SqlType.of(type.kind(), wide ? 9 : SqlType.MAX_WORD_TIMESTAMP_DIGITS);
    }
    int digits = wide ? SqlType.MAX_DECIMAL_DIGITS : SqlType.MAX_WORD_DECIMAL_DIGITS;
    return SqlType.decimal(digits, type.scale());
  }

  /** To become one word, a number must be known to fit, and a timestamp loses its nanoseconds. */
  static Value change(Body body, Value value, Class<?> javaType) {
    SqlType type = heldAs(value.type(), javaType);
    if (type.layout() == value.type().layout()) {
      return value;
    }
    boolean timestamp = type.kind().isTimestamp();
    if (type.layout() == Layout.WORD) {
      return body.define(type, value.isNull(), timestamp ? "$L.high" : "$L.low", value.code());
    }
    String holder = body.kernel.object(Wide.class);
    return body.define(
        type, value.isNull(), timestamp ? "$L.set($L, 0L)" : "$L.set($L)", holder, value.code());
  }
}
