package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** An operator whose keys and output are those of its aggregation. */
public interface AggregateSpec extends OperatorSpec {
  Aggregation aggregation();

  @Override
  default List<SqlType> outputTypes() {
    return aggregation().outputTypes();
  }

  @Override
  default List<Integer> keys(int input) {
    return aggregation().keys();
  }
}
