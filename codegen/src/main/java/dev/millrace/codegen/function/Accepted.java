package dev.millrace.codegen.function;

import dev.millrace.runtime.function.Sql;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.Wide;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The SQL types that a parameter takes, or that a method returns, as {@link Sql} describes. */
record Accepted(Class<?> javaType, List<TypeKind> kinds, int precision, boolean casts) {
  private static final Map<Class<?>, TypeKind> UNANNOTATED =
      Map.of(
          boolean.class, TypeKind.BOOLEAN,
          int.class, TypeKind.INT,
          long.class, TypeKind.BIGINT,
          double.class, TypeKind.DOUBLE,
          Slice.class, TypeKind.VARCHAR,
          Slice[].class, TypeKind.VARCHAR,
          Wide.class, TypeKind.DECIMAL);

  // The costs of conversions, by which overloads are ranked.
  private static final int WIDENING = 1;
  private static final int TO_DECIMAL = 2;
  private static final int DROPPING_NANOSECONDS = 3;
  private static final int TO_WALL_CLOCK = 4;
  private static final int CASTING = 8;

  /** An argument's way to a parameter. */
  record Conversion(SqlType type, int cost) {}

  /** Null for a Java type that holds no SQL value. */
  static @Nullable Accepted of(Class<?> javaType, @Nullable Sql sql) {
    TypeKind kind = UNANNOTATED.get(javaType);
    if (kind == null) {
      return null;
    }
    return sql == null
        ? new Accepted(javaType, List.of(kind), 0, false)
        : new Accepted(javaType, List.of(sql.value()), sql.precision(), sql.casts());
  }

  /** The widest type of the first kind. */
  SqlType declared() {
    return switch (kinds.get(0)) {
      case VARCHAR -> SqlType.STRING;
      case VARBINARY -> SqlType.BYTES;
      case DECIMAL -> SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 0);
      default -> SqlType.of(kinds.get(0), precision);
    };
  }

  /** Whether values of a kind are held as this parameter's are. */
  boolean includes(TypeKind kind) {
    return kinds.contains(kind)
        || (kind == TypeKind.CHAR && kinds.contains(TypeKind.VARCHAR))
        || (kind == TypeKind.BINARY && kinds.contains(TypeKind.VARBINARY));
  }

  @Nullable Conversion from(SqlType type) {
    TypeKind kind = type.kind();
    TypeKind wanted = kinds.get(0);
    if (kind == TypeKind.NULL) {
      return new Conversion(type, WIDENING);
    } else if (includes(kind) || (kind.isInteger() && wanted == TypeKind.BIGINT)) {
      return held(type, 0);
    } else if (kind.isInteger() && wanted.isInteger()) {
      return new Conversion(declared(), WIDENING);
    } else if (kind.isInteger() && wanted == TypeKind.DECIMAL) {
      return held(type, TO_DECIMAL);
    } else if (kind.isNumeric() && wanted == TypeKind.DOUBLE) {
      return new Conversion(declared(), kind == TypeKind.FLOAT ? WIDENING : CASTING);
    } else if (wanted == TypeKind.TIMESTAMP && (kind == TypeKind.DATE || kind.isTimestamp())) {
      return held(SqlType.timestamp(type.precision()), TO_WALL_CLOCK);
    }
    boolean cast = casts && !kind.isBinary() && FunctionCatalog.canCast(type, declared());
    return cast ? new Conversion(declared(), CASTING) : null;
  }

  /** Adds the cost of holding a value as this Java type; null if that would lose digits. */
  @Nullable Conversion held(SqlType type, int cost) {
    boolean wide = type.layout() == Layout.WIDE;
    if (wide == (javaType == Wide.class)) {
      return new Conversion(type, cost);
    } else if (!wide) {
      return new Conversion(type, cost + WIDENING);
    }
    return type.kind().isTimestamp() ? new Conversion(type, cost + DROPPING_NANOSECONDS) : null;
  }

  @Override
  public String toString() {
    return kinds.stream()
            .map(
                kind ->
                    switch (kind) {
                      case VARCHAR -> "STRING";
                      case VARBINARY -> "BYTES";
                      case BIGINT -> "INTEGER";
                      case INTERVAL_TIME, INTERVAL_MONTHS -> "INTERVAL";
                      default -> kind.name();
                    })
            .distinct()
            .collect(Collectors.joining(" | "))
        + (javaType.isArray() ? ", ..." : "");
  }
}
