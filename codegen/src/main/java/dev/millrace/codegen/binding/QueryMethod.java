package dev.millrace.codegen.binding;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.query.Appends;
import dev.millrace.query.Updates;
import dev.millrace.runtime.engine.QueryRunner;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@code @Query} method, as it was declared. */
public record QueryMethod(
    String name, List<Variable> parameters, Delivery delivery, RecordShape row, SqlSpan sql) {
  /** How the rows reach the program. Each is named as its method in {@link QueryRunner}. */
  public enum Delivery {
    APPENDS(Appends.class),
    UPDATES(Updates.class),
    LIST(List.class);

    private final Class<?> type;

    Delivery(Class<?> type) {
      this.type = type;
    }

    public static Optional<Delivery> of(ClassName returned) {
      return Stream.of(values())
          .filter(each -> ClassName.get(each.type).equals(returned))
          .findFirst();
    }
  }

  TypeName returnType() {
    return ParameterizedTypeName.get(ClassName.get(delivery.type), row.name());
  }
}
