package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.join.JoinType;
import java.util.List;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** A join as it was written. Calcite's own would have its condition rewritten. */
final class JoinRel extends BiRel {
  /** A column of USING. A side that is itself such a join holds it more than once. */
  record CommonColumn(List<Integer> left, List<Integer> right) {}

  private final JoinType type;
  private final @Nullable RexNode on;
  private final List<CommonColumn> using;
  private final List<RexNode> captured;
  private final SqlSpan span;

  JoinRel(
      RelNode left,
      RelNode right,
      JoinType type,
      @Nullable RexNode on,
      List<CommonColumn> using,
      List<RexNode> captured,
      SqlSpan span) {
    super(left.getCluster(), left.getCluster().traitSet(), left, right);
    this.type = type;
    this.on = on;
    this.using = using;
    this.captured = captured;
    this.span = span;
  }

  JoinType type() {
    return type;
  }

  @Nullable RexNode on() {
    return on;
  }

  List<CommonColumn> using() {
    return using;
  }

  /** What a lateral right side reads of the left one. */
  List<RexNode> captured() {
    return captured;
  }

  SqlSpan span() {
    return span;
  }

  @Override
  protected RelDataType deriveRowType() {
    return SqlValidatorUtil.deriveJoinRowType(
        left.getRowType(),
        right.getRowType(),
        JoinRelType.valueOf(type.name()),
        getCluster().getTypeFactory(),
        null,
        List.of());
  }
}
