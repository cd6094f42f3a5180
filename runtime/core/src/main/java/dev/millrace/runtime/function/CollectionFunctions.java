package dev.millrace.runtime.function;

import static dev.millrace.runtime.type.TypeKind.ARRAY;
import static dev.millrace.runtime.type.TypeKind.MAP;
import static dev.millrace.runtime.type.TypeKind.MULTISET;

import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.Tuples;

/** Functions of arrays, maps and multisets. */
public final class CollectionFunctions {
  private CollectionFunctions() {}

  @SqlFunction(
      name = "CARDINALITY",
      description = "The number of an array's elements, or of a map's or multiset's entries.",
      example = "CARDINALITY(ARRAY[7, 8, 9]) => 3")
  public static int cardinality(@Sql({ARRAY, MAP, MULTISET}) Slice collection, SqlType type) {
    return Tuples.count(collection) / (type.kind() == ARRAY ? 1 : 2);
  }
}
