package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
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
 */
public record TopN(
    PlanNode input,
    List<Integer> keys,
    List<SortKey> order,
    long first,
    long last,
    boolean withRank,
    boolean laterWinsTies,
    SqlSpan span)
    implements Extension {
  @Override
  public Extension withoutAdditions() {
    return new TopN(input, keys, order, first, last, false, laterWinsTies, span);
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
        input, to.indexes(keys), to.order(order), first, last, withRank, laterWinsTies, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.topN(this);
  }
}
