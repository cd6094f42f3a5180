package dev.millrace.codegen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.function.CommonTypes;
import dev.millrace.codegen.function.Form;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.function.Decimals;
import dev.millrace.runtime.function.Int256;
import dev.millrace.runtime.function.Nested;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Wide;
import java.util.List;

/** Writes comparisons, exactly also between numbers of different types. */
final class Comparisons {
  private Comparisons() {}

  static Value emit(Body body, Form form, Expr left, Expr right) {
    SqlType type = comparedAs(left, right);
    boolean exceeds = type.kind() == TypeKind.DECIMAL && !(holds(type, left) && holds(type, right));
    Value a = exceeds ? Layouts.change(body, body.emit(left), Wide.class) : body.emit(left, type);
    Value b = exceeds ? Layouts.change(body, body.emit(right), Wide.class) : body.emit(right, type);
    String operator =
        switch (form) {
          case EQUAL -> "==";
          case NOT_EQUAL, IS_DISTINCT_FROM -> "!=";
          default -> form.sqlName();
        };
    String isNull = body.anyNull(List.of(a, b));
    CodeBlock test = exceeds ? acrossScales(body, a, operator, b) : test(body, a, operator, b);
    Value result;
    if (a.type().layout() == Layout.WORD && !isNull.equals(Value.NEVER)) {
      // A NULL's word can be compared, and without a branch the JIT has none to guess.
      String truth = body.local(boolean.class, "v", "!$L & ($L)", isNull, test);
      result = new Value(SqlType.BOOLEAN, truth, isNull);
    } else {
      result = body.define(SqlType.BOOLEAN, isNull, "$L", test);
    }
    if (form != Form.IS_DISTINCT_FROM) {
      return result;
    }
    return body.define(
        SqlType.BOOLEAN, Value.NEVER, "$L | ($L != $L)", result.code(), a.isNull(), b.isNull());
  }

  /** A literal takes the other side's type if it can, so that nothing is converted for a row. */
  private static SqlType comparedAs(Expr left, Expr right) {
    if (Constants.isExact(left.type()) && Constants.retyped(right, left.type()) != null) {
      return left.type();
    } else if (Constants.isExact(right.type()) && Constants.retyped(left, right.type()) != null) {
      return right.type();
    }
    SqlType common = CommonTypes.toCompare(left.type(), right.type()).orElseThrow();
    return common.kind().isFloating() ? SqlType.DOUBLE : common;
  }

  /** False only if two DECIMALs need more than 38 digits between them. */
  private static boolean holds(SqlType type, Expr expr) {
    return expr.type().scale() <= type.scale() || Constants.retyped(expr, type) != null;
  }

  private static CodeBlock acrossScales(Body body, Value a, String operator, Value b) {
    return CodeBlock.of(
        "$T.compare($L, $L, $L, $L, $L) $L 0",
        Decimals.class,
        a.code(),
        a.type().scale(),
        b.code(),
        b.type().scale(),
        body.kernel.object(Int256.class),
        operator);
  }

  private static CodeBlock test(Body body, Value a, String operator, Value b) {
    SqlType type = a.type();
    if (type.kind() == TypeKind.BOOLEAN) {
      return CodeBlock.of("($L) $L ($L)", a.word(), operator, b.word());
    } else if (type.layout() == Layout.WORD) {
      return CodeBlock.of("$L $L $L", a.code(), operator, b.code());
    } else if (type.layout() == Layout.WIDE) {
      return CodeBlock.of("$T.compare($L, $L) $L 0", Wide.class, a.code(), b.code(), operator);
    } else if (type.kind().isNested()) {
      return CodeBlock.of(
          "$L.compare($L, $L, $L) $L 0",
          body.kernel.object(Nested.class),
          a.code(),
          b.code(),
          body.kernel.literal(type),
          operator);
    }
    return switch (operator) {
      case "==" -> CodeBlock.of("$L.sameBytes($L)", a.code(), b.code());
      case "!=" -> CodeBlock.of("!$L.sameBytes($L)", a.code(), b.code());
      default -> CodeBlock.of("$L.compareBytes($L) $L 0", a.code(), b.code(), operator);
    };
  }
}
