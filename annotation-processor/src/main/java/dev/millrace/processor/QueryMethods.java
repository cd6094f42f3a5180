package dev.millrace.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.millrace.codegen.binding.JavaType;
import dev.millrace.codegen.binding.QueryMethod;
import dev.millrace.codegen.binding.QueryMethod.Delivery;
import dev.millrace.codegen.binding.RecordShape;
import dev.millrace.codegen.binding.Variable;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.query.Query;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.Objects;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** Reads the signature of a {@code @Query} method. */
final class QueryMethods {
  private QueryMethods() {}

  static QueryMethod read(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    Query query = method.getAnnotation(Query.class);
    if (query == null) {
      throw new Refusal(method, name + " has no query", "give it @Query, or a default body");
    }
    Delivery delivery = Delivery.of(TypeName.get(method.getReturnType()));
    TypeMirror row =
        delivery == Delivery.SINGLE
            ? method.getReturnType()
            : ((DeclaredType) method.getReturnType()).getTypeArguments().get(0);
    if (!method.getTypeParameters().isEmpty()) {
      throw new Refusal(method, name + " cannot be generic", "remove its type parameters");
    }
    boolean nullable = isNullable(row) || (delivery == Delivery.SINGLE && isNullable(method));
    TypeElement record =
        row instanceof DeclaredType declared && declared.asElement().getKind() == ElementKind.RECORD
            ? (TypeElement) declared.asElement()
            : null;
    if (nullable && (record != null || row.getKind().isPrimitive())) {
      throw new Refusal(
          method,
          name + " is @Nullable, but its " + TypeName.get(row) + " is never null",
          "remove @Nullable, or return an Optional");
    }
    return new QueryMethod(
        name,
        method.getParameters().stream().map(Variables::read).toList(),
        delivery,
        record == null
            ? bareValue(method, delivery, TypeName.get(row), nullable)
            : Variables.record(record),
        record == null,
        SqlSpan.of(query.value()));
  }

  private static RecordShape bareValue(
      ExecutableElement method, Delivery delivery, TypeName declared, boolean nullable) {
    String name = method.getSimpleName().toString();
    JavaType type = JavaType.of(declared).orElse(null);
    if (type == null || !delivery.isBatch()) {
      throw new Refusal(
          method,
          name + " cannot return " + method.getReturnType(),
          "return Appends<R> or Updates<R> of a record, or else List<R>, Stream<R>, Optional<R> or R"
              + " of a record or a column's value");
    }
    SqlType sqlType = type.sqlType().withNullable(nullable || delivery == Delivery.OPTIONAL);
    return new RecordShape(
        ClassName.get((TypeElement) Objects.requireNonNull(method.getEnclosingElement())),
        List.of(new Variable(name, declared, type, sqlType)));
  }

  private static boolean isNullable(AnnotatedConstruct construct) {
    return construct.getAnnotationMirrors().stream()
        .anyMatch(
            mirror ->
                mirror.getAnnotationType().asElement().getSimpleName().contentEquals("Nullable"));
  }
}
