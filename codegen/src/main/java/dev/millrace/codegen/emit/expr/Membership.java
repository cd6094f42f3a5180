package dev.millrace.codegen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.function.Form;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.calc.SliceSet;
import dev.millrace.runtime.calc.WordSet;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes IN: a look-up in a set if there are many literals, and otherwise comparisons. */
final class Membership {
  private static final int MOST_COMPARED = 4;

  private Membership() {}

  /** Whether a call is an IN that one look-up answers. */
  static boolean isLookUp(Expr.Call call) {
    if (!call.name().equals(Form.IN.sqlName()) || call.arguments().size() <= 1 + MOST_COMPARED) {
      return false;
    }
    SqlType type = call.argument(0).type();
    return candidates(call).stream().allMatch(candidate -> fitsSet(candidate, type));
  }

  static Value emit(Body body, Expr.Call call) {
    return isLookUp(call) ? lookUp(body, call) : Logic.connect(body, Form.OR, terms(call));
  }

  private static List<Expr> candidates(Expr.Call call) {
    return call.arguments().subList(1, call.arguments().size());
  }

  /** One IN for the literals if they are many, and a comparison with each other candidate. */
  private static List<Expr> terms(Expr.Call call) {
    Expr value = call.argument(0);
    SqlType truth = SqlType.BOOLEAN.withNullable(call.type().nullable());
    Map<Boolean, List<Expr>> fitting =
        candidates(call).stream()
            .collect(Collectors.partitioningBy(candidate -> fitsSet(candidate, value.type())));
    List<Expr> literals = fitting.getOrDefault(true, List.of());
    List<Expr> compared = candidates(call);
    List<Expr> terms = new ArrayList<>();
    if (literals.size() > MOST_COMPARED) {
      terms.add(Form.IN.call(truth, Stream.concat(Stream.of(value), literals.stream()).toList()));
      compared = fitting.getOrDefault(false, List.of());
    }
    compared.forEach(candidate -> terms.add(Form.EQUAL.call(truth, value, candidate)));
    return terms;
  }

  private static boolean fitsSet(Expr candidate, SqlType type) {
    if (!(candidate instanceof Expr.Literal literal) || literal.value() == null) {
      return false;
    } else if (type.kind() == TypeKind.BOOLEAN || type.kind() == TypeKind.NULL) {
      return false;
    }
    return (Constants.isExact(type) && Constants.isExact(literal.type()))
        || Constants.retyped(literal, keyType(type)) != null;
  }

  private static SqlType keyType(SqlType type) {
    if (type.kind().isTimestamp() && type.layout() == Layout.WORD) {
      return SqlType.of(type.kind(), SqlType.MAX_WORD_TIMESTAMP_DIGITS);
    }
    return type.kind().isFloating() ? SqlType.DOUBLE : type;
  }

  private static Value lookUp(Body body, Expr.Call call) {
    Value value = body.emit(call.argument(0));
    SqlType type = keyType(value.type());
    Set<String> keys = new LinkedHashSet<>();
    for (Expr candidate : candidates(call)) {
      // A number that the value's type does not hold equals no value.
      Expr.Literal literal = Constants.retyped(candidate, type);
      if (literal != null && literal.value() != null) {
        keys.add(key(literal.value(), type));
      }
    }
    if (keys.isEmpty()) {
      return new Value(SqlType.BOOLEAN, "false", value.isNull());
    }
    Class<?> setType = type.layout() == Layout.WORD ? WordSet.class : SliceSet.class;
    CodeBlock packed = body.kernel.literal(String.join(",", keys));
    String set = body.kernel.field(setType, "set", CodeBlock.of("new $T($L)", setType, packed));
    CodeBlock key =
        type.kind().isFloating()
            ? CodeBlock.of("$T.doubleToLongBits($L + 0.0)", Double.class, value.code())
            : CodeBlock.of("$L", value.code());
    return body.define(SqlType.BOOLEAN, value.isNull(), "$L.contains($L)", set, key);
  }

  /** As {@link WordSet} and {@link SliceSet} read it. Adding zero turns -0.0 into 0.0. */
  private static String key(Object value, SqlType type) {
    if (value instanceof Double number) {
      return Long.toString(Double.doubleToLongBits(number + 0.0));
    } else if (value instanceof String text) {
      return type.kind().isBinary() ? text : HexFormat.of().formatHex(Slice.of(text).toByteArray());
    } else if (type.layout() == Layout.WORD) {
      return Long.toString(Constants.word(value, type));
    }
    Slice bytes = SliceSet.bytesOf(Constants.wide(value, type), new SliceBuilder());
    return HexFormat.of().formatHex(bytes.toByteArray());
  }
}
