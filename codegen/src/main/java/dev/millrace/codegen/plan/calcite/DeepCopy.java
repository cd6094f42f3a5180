package dev.millrace.codegen.plan.calcite;

import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.util.SqlShuttle;

/** Copies a tree. Validation rewrites the one that it is given, so none can be validated twice. */
final class DeepCopy extends SqlShuttle {
  private DeepCopy() {}

  static SqlNode of(SqlNode node) {
    return Objects.requireNonNull(node.accept(new DeepCopy()));
  }

  @Override
  public SqlNode visit(SqlCall call) {
    CallCopyingArgHandler copier = new CallCopyingArgHandler(call, true);
    call.getOperator().acceptCall(this, call, false, copier);
    return copier.result();
  }

  @Override
  public SqlNode visit(SqlNodeList list) {
    return new SqlNodeList(list.stream().map(DeepCopy::of).toList(), list.getParserPosition());
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    return SqlNode.clone(name);
  }
}
