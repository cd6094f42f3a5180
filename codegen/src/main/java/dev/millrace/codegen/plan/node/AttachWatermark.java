package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.BitSet;
import java.util.List;

/**
 * Gives the input's columns, and then the watermark as each row found it: NULL before the first.
 */
public record AttachWatermark(PlanNode input, SqlType type, SqlSpan span) implements Extension {

  @Override
  public List<Field> fields() {
    return followedBy(List.of(new Field("watermark", type)));
  }

  @Override
  public BitSet columnsRead() {
    return new BitSet();
  }

  @Override
  public PlanNode renumbered(PlanNode input, Renumbering to) {
    return new AttachWatermark(input, type, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.attachWatermark(this);
  }
}
