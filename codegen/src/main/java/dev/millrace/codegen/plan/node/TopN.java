package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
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
    implements PlanNode {

  @Override
  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(input.fields());
    if (withRank) {
      fields.add(new Field("rank", SqlType.BIGINT.notNull()));
    }
    return List.copyOf(fields);
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new TopN(inputs.get(0), keys, order, first, last, withRank, laterWinsTies, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.topN(this);
  }
}
