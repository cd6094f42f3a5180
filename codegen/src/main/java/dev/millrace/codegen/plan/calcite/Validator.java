package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.parse.SourceText;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.AggregatingScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, which resolves columns and checks grouping, with our diagnostics. */
final class Validator extends SqlValidatorImpl {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withDefaultNullCollation(NullCollation.LOW)
          .withConformance(new Dialect());

  private final SourceText source;

  Validator(CalciteCatalogReader reader, CalciteTypes types, SourceText source) {
    super(SqlStdOperatorTable.instance(), reader, types, CONFIG);
    this.source = source;
  }

  SqlNode validateOrRefuse(SqlNode query) {
    try {
      return validate(query);
    } catch (CalciteContextException e) {
      throw ValidationErrors.explain(e, source, Set.of(), Set.of()).exception();
    }
  }

  /** Calcite does not check the columns that a subquery reads of a query with GROUP BY. */
  void requireGrouped(SqlIdentifier column, SqlValidatorScope scope) {
    if (scope.getNode() instanceof SqlSelect select
        && getSelectScope(select) instanceof AggregatingScope groups) {
      try {
        groups.checkAggregateExpr(column, true);
      } catch (CalciteContextException e) {
        throw ValidationErrors.explain(e, source, Set.of(), Set.of()).exception();
      }
    }
  }

  @Override
  protected void validateWhereClause(SqlSelect select) {
    // The first step after FROM.
    CommonColumns.qualify(select, this);
    super.validateWhereClause(select);
  }

  /** The innermost SELECT reports a failure, since it knows which names were in reach. */
  @Override
  protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
    try {
      super.validateSelect(select, targetRowType);
    } catch (CalciteContextException e) {
      Set<String> columns = new HashSet<>();
      Set<String> tables = new HashSet<>();
      SelectScope scope = getRawSelectScope(select);
      if (scope != null && ValidationErrors.isUnknownName(e)) {
        for (SqlValidatorNamespace table : scope.getChildren()) {
          addFieldNames(table.getRowType(), columns);
          Optional.ofNullable(table.getEnclosingNode())
              .map(SqlValidatorUtil::alias)
              .ifPresent(tables::add);
        }
      }
      throw ValidationErrors.explain(e, source, columns, tables).exception();
    }
  }

  /** Names such as {@code pi} and {@code user} are columns; the clocks were lowered before. */
  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
    return null;
  }

  private static void addFieldNames(RelDataType type, Set<String> names) {
    if (type.isStruct()) {
      names.addAll(type.getFieldNames());
      type.getFieldList().forEach(field -> addFieldNames(field.getType(), names));
    }
  }

  /** Standard SQL, in which GROUP BY may also give a selected column's number, or its alias. */
  private static final class Dialect extends SqlDelegatingConformance {
    Dialect() {
      super(SqlConformanceEnum.DEFAULT);
    }

    @Override
    public boolean isGroupByOrdinal() {
      return true;
    }

    /** A column of the input wins over an alias of the same name. */
    @Override
    public boolean isGroupByAlias() {
      return true;
    }
  }
}
