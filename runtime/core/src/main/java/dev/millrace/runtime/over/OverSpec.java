package dev.millrace.runtime.over;

import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** An operator whose keys and output are those of its OVER window. */
public interface OverSpec extends OperatorSpec {
  OverWindow window();

  @Override
  default List<SqlType> outputTypes() {
    return window().outputTypes();
  }

  @Override
  default List<Integer> keys(int input) {
    return window().keys();
  }
}
