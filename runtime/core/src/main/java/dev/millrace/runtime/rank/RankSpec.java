package dev.millrace.runtime.rank;

import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** An operator whose keys and output are those of its ranking. */
public interface RankSpec extends OperatorSpec {
  Ranking ranking();

  @Override
  default List<SqlType> outputTypes() {
    return ranking().outputTypes();
  }

  @Override
  default List<Integer> keys(int input) {
    return ranking().keys();
  }
}
