package dev.millrace.runtime.pattern;

import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * MATCH_RECOGNIZE: gives the keys of each match, and then the operands of its measures.
 *
 * @param storedTypes the first columns of the input, which are all that operands read
 * @param timeColumn the time by which rows are taken, or {@link #NO_TIME} to wait for the end
 * @param order how each key's rows are sorted; empty if their time alone decides
 * @param lookBack how many rows before a match PREV may read
 */
public record MatchRecognize(
    List<SqlType> storedTypes,
    List<Integer> keys,
    int timeColumn,
    List<SortKey> order,
    RowPattern pattern,
    List<VariableDefinition> definitions,
    List<RangeAggregate> aggregates,
    int lookBack,
    List<Operand> results,
    List<SqlType> outputTypes)
    implements OperatorSpec {
  public static final int NO_TIME = -1;

  @Override
  public List<Integer> keys(int input) {
    return keys;
  }

  @Override
  public Operator open(OperatorContext context) {
    return new MatchOperator(this, context);
  }
}
