package dev.millrace.runtime.operator;

import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** An operator as plain data, from which each partition makes its own instance. */
public interface OperatorSpec {
  List<SqlType> outputTypes();

  /** The columns of an input that decide a row's partition. With none, there is one partition. */
  List<Integer> keys(int input);

  /** The output's watermark, given the input's: earlier, if rows may come out behind it. */
  default long outputWatermark(long watermark) {
    return watermark;
  }

  Operator open(OperatorContext context);
}
