package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.rank.RankFunction;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import java.util.BitSet;
import java.util.List;

/**
 * The rows of each key whose rank is from {@code first} to {@code last}, counted from 1.
 *
 * @param withRank whether the rank follows the input's columns
 * @param laterWinsTies whether the later of two tied rows ranks first, as in keep-last
 *     deduplication
 * @param awaitsWatermark whether it keeps the first row by event time, and gives it only when no
 *     earlier one can come
 */
public record TopN(
    PlanNode input,
    List<Integer> keys,
    List<SortKey> order,
    RankFunction function,
    long first,
    long last,
    boolean withRank,
    boolean laterWinsTies,
    boolean awaitsWatermark,
    SqlSpan span)
    implements Extension {

  /** By ROW_NUMBER, without waiting. */
  public TopN(
      PlanNode input,
      List<Integer> keys,
      List<SortKey> order,
      long first,
      long last,
      boolean withRank,
      boolean laterWinsTies,
      SqlSpan span) {
    this(
        input,
        keys,
        order,
        RankFunction.ROW_NUMBER,
        first,
        last,
        withRank,
        laterWinsTies,
        false,
        span);
  }

  /** Whether the first rows to come are the wanted ones. */
  public boolean isFirstComeFirstServed() {
    return function == RankFunction.ROW_NUMBER && order.isEmpty() && !laterWinsTies;
  }

  @Override
  public Extension withoutAdditions() {
    return new TopN(
        input, keys, order, function, first, last, false, laterWinsTies, awaitsWatermark, span);
  }

  @Override
  public List<Field> fields() {
    return followedBy(withRank ? List.of(new Field("rank", SqlType.BIGINT.notNull())) : List.of());
  }

  @Override
  public BitSet columnsRead() {
    return new ColumnsRead().columns(keys).order(order).set();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new TopN(
        input,
        to.indexes(keys),
        to.order(order),
        function,
        first,
        last,
        withRank,
        laterWinsTies,
        awaitsWatermark,
        span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.topN(this);
  }
}
