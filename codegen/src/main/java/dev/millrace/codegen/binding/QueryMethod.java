package dev.millrace.codegen.binding;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.query.Appends;
import dev.millrace.query.Updates;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @Query} method, as it was declared.
 *
 * @param row the record of a row; for a bare value, the interface with the method as its component
 * @param bareValue whether a row is the value of the only column, with no record around it
 */
public record QueryMethod(
    String name,
    List<Variable> parameters,
    Delivery delivery,
    RecordShape row,
    boolean bareValue,
    SqlSpan sql) {
  /** How the rows reach the program. */
  public enum Delivery {
    APPENDS(Appends.class),
    UPDATES(Updates.class),
    LIST(List.class),
    STREAM(Stream.class),
    OPTIONAL(Optional.class),
    SINGLE(null);

    private final @Nullable Class<?> container;

    Delivery(@Nullable Class<?> container) {
      this.container = container;
    }

    /** A type that is none of the containers is the row itself. */
    public static Delivery of(TypeName returned) {
      return Stream.of(values())
          .filter(
              each ->
                  each.container != null
                      && returned instanceof ParameterizedTypeName generic
                      && ClassName.get(each.container).equals(generic.rawType()))
          .findFirst()
          .orElse(SINGLE);
    }

    public boolean isBatch() {
      return this != APPENDS && this != UPDATES;
    }
  }

  Variable value() {
    return row.components().get(0);
  }

  TypeName rowType() {
    return bareValue ? value().declared() : row.name();
  }

  TypeName returnType() {
    return delivery.container == null
        ? rowType()
        : ParameterizedTypeName.get(ClassName.get(delivery.container), rowType());
  }
}
