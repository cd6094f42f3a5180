package dev.millrace.runtime.join;

import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/** What a join pairs, and which rows it gives. */
public record JoinShape(JoinType type, JoinInput left, JoinInput right) {
  static final int LEFT = 0;
  static final int RIGHT = 1;

  JoinInput input(int index) {
    return index == LEFT ? left : right;
  }

  List<SqlType> outputTypes() {
    List<SqlType> types = new ArrayList<>();
    left.types().forEach(column -> types.add(type.keepsRight() ? nullable(column) : column));
    if (type.givesRight()) {
      right.types().forEach(column -> types.add(type.keepsLeft() ? nullable(column) : column));
    }
    return types;
  }

  private static SqlType nullable(SqlType column) {
    return column.withNullable(true);
  }
}
