package dev.millrace.runtime.rank;

import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which rows of each key are wanted: those whose rank is from {@code first} to {@code last},
 * counted from 1. Of two tied rows the earlier comes first, unless {@code laterWinsTies}.
 *
 * @param withRank whether the rank follows the input's columns in the output
 */
public record Ranking(
    List<SqlType> inputTypes,
    List<Integer> keys,
    List<SortKey> order,
    RankFunction function,
    long first,
    long last,
    boolean withRank,
    boolean laterWinsTies) {

  List<SqlType> outputTypes() {
    List<SqlType> types = new ArrayList<>(inputTypes);
    if (withRank) {
      types.add(SqlType.BIGINT.notNull());
    }
    return types;
  }

  List<Integer> inputColumns() {
    return IntStream.range(0, inputTypes.size()).boxed().toList();
  }
}
