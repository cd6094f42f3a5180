package dev.millrace.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.millrace.codegen.binding.JavaType;
import dev.millrace.codegen.binding.RecordShape;
import dev.millrace.codegen.binding.Variable;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.query.Decimal;
import dev.millrace.query.Precision;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;

/** Reads records, and the SQL types of their components and of parameters. */
final class Variables {
  private static final int MAX_SECOND_DIGITS = 9;

  private Variables() {}

  static RecordShape record(TypeElement type) {
    requireUsable(type);
    return new RecordShape(
        ClassName.get(type), type.getRecordComponents().stream().map(Variables::read).toList());
  }

  /** Generated code lies in the type's package, and names it without type arguments. */
  static void requireUsable(TypeElement type) {
    if (!type.getTypeParameters().isEmpty()) {
      throw new Refusal(
          type, type.getSimpleName() + " cannot be generic", "remove its type parameters");
    }
    for (Element outer = type;
        outer.getKind() != ElementKind.PACKAGE;
        outer = Objects.requireNonNull(outer.getEnclosingElement())) {
      if (outer.getModifiers().contains(Modifier.PRIVATE)) {
        throw new Refusal(
            outer,
            outer.getSimpleName() + " is private, so generated code cannot use it",
            "remove `private`");
      }
    }
  }

  static Variable read(Element variable) {
    String name = variable.getSimpleName().toString();
    TypeName declared = TypeName.get(variable.asType());
    JavaType type =
        JavaType.of(declared)
            .orElseThrow(
                () ->
                    new Refusal(
                        position(variable),
                        Diagnostic.unsupported(SqlSpan.NONE, "the type " + declared + " of " + name)
                            .fix(
                                "use one of %s",
                                Stream.of(JavaType.values())
                                    .map(JavaType::toString)
                                    .collect(Collectors.joining(", ")))));
    boolean nullable = Annotations.isNullable(variable);
    if (nullable && declared.isPrimitive()) {
      throw new Refusal(
          position(variable),
          name + " is @Nullable, but no " + declared + " is null",
          "declare it as " + ((ClassName) declared.box()).simpleName());
    }
    return new Variable(
        name, declared, type, annotated(variable, type.sqlType()).withNullable(nullable));
  }

  /** The element at which to report a problem with a variable. */
  static Element position(Element variable) {
    return variable instanceof RecordComponentElement component
        ? Annotations.field(component)
        : variable;
  }

  private static SqlType annotated(Element variable, SqlType plain) {
    SqlType type = plain;
    Decimal decimal = Annotations.find(variable, Decimal.class).orElse(null);
    if (decimal != null) {
      require(variable, plain.kind() == TypeKind.DECIMAL, "@Decimal is for a BigDecimal");
      require(
          variable,
          decimal.precision() >= 1 && decimal.precision() <= SqlType.MAX_DECIMAL_DIGITS,
          "a precision is from 1 to 38");
      require(
          variable,
          decimal.scale() >= 0 && decimal.scale() <= decimal.precision(),
          "a scale is from 0 to the precision");
      type = SqlType.decimal(decimal.precision(), decimal.scale());
    }
    Precision precision = Annotations.find(variable, Precision.class).orElse(null);
    if (precision != null) {
      require(
          variable, plain.kind().isTimestamp(), "@Precision is for a LocalDateTime or an Instant");
      require(
          variable,
          precision.value() >= 0 && precision.value() <= MAX_SECOND_DIGITS,
          "a precision is from 0 to 9");
      type = SqlType.of(plain.kind(), precision.value());
    }
    return type;
  }

  private static void require(Element variable, boolean holds, String rule) {
    if (!holds) {
      throw new Refusal(
          position(variable),
          Diagnostic.error(ErrorCode.INVALID_TYPE, SqlSpan.NONE)
              .message("%s has no SQL type", variable.getSimpleName())
              .fix("%s", rule));
    }
  }
}
