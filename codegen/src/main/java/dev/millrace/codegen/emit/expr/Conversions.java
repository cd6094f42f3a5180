package dev.millrace.codegen.emit.expr;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.function.Form;
import dev.millrace.codegen.function.FunctionCatalog;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.ValueException;
import java.util.stream.IntStream;

/** Writes CAST and TRY_CAST, and the conversions that SQL makes unasked. */
final class Conversions {
  private Conversions() {}

  /** The expression, or one that converts it if it is held differently from {@code type}. */
  static Expr implicit(Expr expr, SqlType type) {
    if (changesNothing(expr.type(), type, false)) {
      return expr;
    }
    Expr.Literal literal = Constants.retyped(expr, type);
    return literal != null
        ? literal
        : Form.CONVERT.call(type.withNullable(expr.type().nullable()), expr);
  }

  /**
   * Whether each value of one type is, bit for bit, its own conversion to the other.
   *
   * @param written whether the user wrote a CAST, which cuts and pads strings
   */
  static boolean changesNothing(SqlType from, SqlType to, boolean written) {
    TypeKind source = from.kind();
    TypeKind target = to.kind();
    if ((source.isString() && target.isString()) || (source.isBinary() && target.isBinary())) {
      return !written || !TextConversions.needsFitting(from, to);
    } else if (source.isInteger() && target.isInteger()) {
      return source.compareTo(target) <= 0;
    } else if (source != target) {
      return source == TypeKind.FLOAT && target == TypeKind.DOUBLE;
    } else if (source.isNested()) {
      return IntStream.range(0, to.fields().size())
          .allMatch(i -> changesNothing(from.child(i), to.child(i), written));
    }
    return from.layout() == to.layout()
        && from.scale() == to.scale()
        && from.precision() <= to.precision();
  }

  static Value emit(Body body, Expr expr, SqlType to, boolean written) {
    return convert(body, body.emit(expr), to, written);
  }

  /** TRY_CAST. Only the cast's own failure gives NULL, not that of its argument. */
  static Value attempt(Body body, Expr expr, SqlType to) {
    Value value = body.emit(expr);
    Value result = body.variable(to, true);
    body.begin("try");
    body.assign(result, convert(body, value, to, true));
    body.next("catch ($T $L)", ValueException.class, body.kernel.newName("unfit"));
    body.assign(result, Value.nullOf(to));
    body.end();
    return result;
  }

  static Value convert(Body body, Value value, SqlType to, boolean written) {
    SqlType from = value.type();
    if (!FunctionCatalog.canCast(from, to)) {
      throw Diagnostic.error(ErrorCode.INVALID_CAST, SqlSpan.NONE)
          .message("%s cannot be cast to %s", from, to)
          .exception();
    }
    TypeKind target = to.kind();
    if (value.isAlwaysNull() || from.kind() == TypeKind.NULL) {
      return Value.nullOf(to);
    } else if (changesNothing(from, to, written)) {
      return value.as(to);
    } else if (target.isString() || target.isBinary()) {
      return TextConversions.print(body, value, to, written);
    } else if (from.kind().isString()) {
      return TextConversions.parse(body, value, to);
    } else if (target.isNested()) {
      return NestedValues.convert(body, value, to, written);
    }
    boolean time = target.isTimestamp() || target == TypeKind.DATE || target == TypeKind.TIME;
    return time
        ? TimeConversions.convert(body, value, to)
        : NumberConversions.convert(body, value, to);
  }
}
