package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.NestedValue;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import org.jspecify.annotations.Nullable;

/** What reading one nested type needs, kept from value to value. */
final class JsonShape {
  final SqlType type;
  final NestedValue value;
  final FieldNames names;

  /** For a ROW, whether the current object has given each field. */
  final boolean[] given;

  /** Null for a part that is not nested. */
  final @Nullable JsonShape[] parts;

  private JsonShape(SqlType type) {
    this.type = type;
    this.value = new NestedValue(type);
    this.names = FieldNames.of(Field.names(type.fields()));
    this.given = new boolean[type.fields().size()];
    this.parts = new JsonShape[given.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = of(type.child(i));
    }
  }

  static @Nullable JsonShape of(SqlType type) {
    return type.kind().isNested() ? new JsonShape(type) : null;
  }
}
