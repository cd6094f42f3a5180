package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.pattern.Operand;
import dev.millrace.runtime.pattern.RowPattern;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * MATCH_RECOGNIZE. Gives the keys, and then the {@code results}, from which a {@link Calc} computes
 * the measures.
 *
 * @param conditions one for each variable; their columns are the {@code operands}
 * @param aggregates the calls that operands name by number, over the input's columns
 */
public record Match(
    PlanNode input,
    List<Integer> keys,
    List<SortKey> order,
    RowPattern pattern,
    List<Expr> conditions,
    List<Operand> operands,
    List<Operand> results,
    List<AggregateCall> aggregates,
    SqlSpan span)
    implements PlanNode {
  @Override
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(keys.stream().map(input.fields()::get).toList());
    results.forEach(result -> fields.add(new Field("$" + fields.size(), result.type())));
    return fields;
  }

  /** The operands of the conditions and of the measures. */
  public Stream<Operand> allOperands() {
    return Stream.concat(operands.stream(), results.stream());
  }

  /** The input columns that operands read. */
  public ColumnsRead storedColumns() {
    return new ColumnsRead()
        .columns(allOperands().filter(Operand::readsColumn).map(Operand::index).toList())
        .calls(aggregates);
  }

  /** Whether the first term of the order is used as a time, and not only to sort. */
  public boolean readsTime() {
    return pattern.within() > 0
        || results.stream().anyMatch(result -> result.kind() == Operand.Kind.TIME);
  }

  /** The same operator on an input whose columns have moved. */
  public Match renumbered(PlanNode newInput, Renumbering to) {
    UnaryOperator<Operand> move =
        operand -> operand.readsColumn() ? operand.withIndex(to.index(operand.index())) : operand;
    return new Match(
        newInput,
        to.indexes(keys),
        to.order(order),
        pattern,
        conditions,
        operands.stream().map(move).toList(),
        results.stream().map(move).toList(),
        to.calls(aggregates),
        span);
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return renumbered(inputs.get(0), column -> column);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.match(this);
  }
}
