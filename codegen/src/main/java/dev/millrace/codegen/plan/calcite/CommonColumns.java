package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.plan.relational.Plans;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Says which table an unqualified column of USING or NATURAL is from. Calcite does so only in some
 * clauses, and only for two tables.
 */
final class CommonColumns extends SqlShuttle {
  private final SqlJoin from;
  private final SqlValidator validator;

  private CommonColumns(SqlJoin from, SqlValidator validator) {
    this.from = from;
    this.validator = validator;
  }

  /** Rewrites a SELECT whose FROM has been validated. */
  static void qualify(SqlSelect select, SqlValidator validator) {
    if (!(select.getFrom() instanceof SqlJoin join && hasAny(join))) {
      return;
    }
    CommonColumns columns = new CommonColumns(join, validator);
    select.getSelectList().replaceAll(columns::selectItem);
    select.setWhere(columns.optional(select.getWhere()));
    select.setGroupBy((SqlNodeList) columns.optional(select.getGroup()));
    select.setHaving(columns.optional(select.getHaving()));
  }

  private static boolean hasAny(SqlNode from) {
    return from instanceof SqlJoin join
        && (join.isNatural()
            || join.getCondition() instanceof SqlNodeList
            || hasAny(join.getLeft())
            || hasAny(join.getRight()));
  }

  private @Nullable SqlNode optional(@Nullable SqlNode clause) {
    return clause == null ? null : clause.accept(this);
  }

  private SqlNode selectItem(SqlNode item) {
    SqlNode value = Objects.requireNonNull(item.accept(this));
    return item instanceof SqlIdentifier && value instanceof SqlCall
        ? SqlStdOperatorTable.AS.createCall(item.getParserPosition(), value, item)
        : value;
  }

  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    if (call.getKind() == SqlKind.AS) {
      call.setOperand(0, call.operand(0).accept(this));
      return call;
    }
    return call.getKind() == SqlKind.EXISTS ? call : super.visit(call);
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    List<SqlNode> meanings = name.isSimple() ? meanings(name, from) : List.of();
    return meanings.size() == 1 ? meanings.get(0) : name;
  }

  private List<SqlNode> meanings(SqlIdentifier name, SqlNode table) {
    if (!(table instanceof SqlJoin join)) {
      return JoinLowering.columns(table, validator).contains(name.getSimple())
          ? List.of(
              new SqlIdentifier(
                  List.of(Objects.requireNonNull(SqlValidatorUtil.alias(table)), name.getSimple()),
                  name.getParserPosition()))
          : List.of();
    }
    List<SqlNode> left = meanings(name, join.getLeft());
    List<SqlNode> right = meanings(name, join.getRight());
    if (left.size() != 1
        || right.size() != 1
        || !JoinLowering.commonNames(join, validator).contains(name.getSimple())) {
      return Plans.concat(left, right);
    }
    return switch (join.getJoinType()) {
      case RIGHT -> right;
      case FULL ->
          List.of(
              SqlStdOperatorTable.COALESCE.createCall(
                  name.getParserPosition(), left.get(0), right.get(0)));
      default -> left;
    };
  }
}
