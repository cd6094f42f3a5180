package dev.millrace.runtime.type;

import java.util.List;

/** A named column, or a field of a ROW. */
public record Field(String name, SqlType type) {
  public Field nullable() {
    return new Field(name, type.withNullable(true));
  }

  public static List<SqlType> types(List<Field> fields) {
    return fields.stream().map(Field::type).toList();
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}
