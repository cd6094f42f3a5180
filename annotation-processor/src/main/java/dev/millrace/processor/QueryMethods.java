package dev.millrace.processor;

import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.millrace.codegen.binding.QueryMethod;
import dev.millrace.codegen.binding.QueryMethod.Delivery;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.query.Query;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** Reads the signature of a {@code @Query} method. */
final class QueryMethods {
  private QueryMethods() {}

  static QueryMethod read(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    Query query = method.getAnnotation(Query.class);
    if (query == null) {
      throw new Refusal(method, name + " has no query", "give it @Query, or a default body");
    }
    if (method.getTypeParameters().isEmpty()
        && TypeName.get(method.getReturnType()) instanceof ParameterizedTypeName returned
        && Delivery.of(returned.rawType()).isPresent()
        && ((DeclaredType) method.getReturnType()).getTypeArguments().get(0)
            instanceof DeclaredType row
        && row.asElement().getKind() == ElementKind.RECORD) {
      return new QueryMethod(
          name,
          method.getParameters().stream().map(Variables::read).toList(),
          Delivery.of(returned.rawType()).orElseThrow(),
          Variables.record((TypeElement) row.asElement()),
          SqlSpan.of(query.value()));
    }
    throw new Refusal(
        method,
        name + " cannot return " + method.getReturnType(),
        "return Appends<R>, Updates<R> or List<R>, where R is a record");
  }
}
