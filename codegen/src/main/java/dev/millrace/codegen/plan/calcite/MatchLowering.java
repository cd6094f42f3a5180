package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.catalog.WrittenName;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Match;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.pattern.RowPattern;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Plans MATCH_RECOGNIZE over an input that is planned already. Calcite sees only the result. */
final class MatchLowering {
  private final SourceText source;
  private final ExpressionLowering expressions;
  private final PlanNode input;
  private final PatternSyntax syntax;

  MatchLowering(SourceText source, ExpressionLowering expressions, PlanNode input) {
    this.source = source;
    this.expressions = expressions;
    this.input = input;
    this.syntax = new PatternSyntax(source);
  }

  PlanNode plan(SqlMatchRecognize written) {
    SqlSpan span = source.span(written);
    RowPattern pattern = syntax.read(written);
    List<Integer> keys = written.getPartitionList().stream().map(this::column).distinct().toList();
    List<SortKey> order = written.getOrderList().stream().map(this::sortKey).toList();
    Field time = time(order);
    if (time == null && pattern.within() > 0) {
      throw Diagnostic.error(ErrorCode.NOT_A_TIME_ATTRIBUTE, span)
          .message("WITHIN needs an ORDER BY that begins with a timestamp, ascending")
          .exception();
    }
    MatchExpressions.Scope scope =
        new MatchExpressions.Scope(
            input.fields(), pattern.variables(), time, new ArrayList<>(), expressions, source);
    MatchExpressions definitions = new MatchExpressions(scope, false);
    List<Expr> conditions = conditions(written, pattern, definitions);

    List<Field> keyFields = keys.stream().map(input.fields()::get).toList();
    List<Expr> projections = new ArrayList<>(Exprs.refs(keyFields));
    List<String> names = new ArrayList<>(Field.names(keyFields));
    MatchExpressions measures = new MatchExpressions(scope, true);
    for (SqlNode node : written.getMeasureList()) {
      SqlCall measure = (SqlCall) node;
      projections.add(Exprs.renumber(measures.bind(measure.operand(0)), i -> keys.size() + i));
      names.add(newName(measure.operand(1), names, "the result has two columns named `%s`"));
    }
    if (names.isEmpty()) {
      throw Diagnostic.error(ErrorCode.INVALID_QUERY, span)
          .message("MATCH_RECOGNIZE gives no column without PARTITION BY or MEASURES")
          .exception();
    }
    Match match =
        new Match(
            input,
            keys,
            order,
            pattern,
            conditions,
            List.copyOf(definitions.operands),
            List.copyOf(measures.operands),
            List.copyOf(scope.aggregates()),
            span);
    return new Calc(match, null, projections, names, span);
  }

  private List<Expr> conditions(
      SqlMatchRecognize written, RowPattern pattern, MatchExpressions definitions) {
    Expr anyRow = new Expr.Literal(true, SqlType.BOOLEAN.notNull());
    List<Expr> conditions =
        new ArrayList<>(Collections.nCopies(pattern.variables().size(), anyRow));
    List<String> defined = new ArrayList<>();
    for (SqlNode node : written.getPatternDefList()) {
      SqlCall definition = (SqlCall) node;
      SqlIdentifier name = definition.operand(1);
      defined.add(newName(name, defined, "`%s` is defined twice"));
      int variable = syntax.indexOf(name);
      Expr condition = definitions.bind(definition.operand(0));
      if (condition.type().kind() != TypeKind.BOOLEAN) {
        throw Diagnostic.error(ErrorCode.TYPE_MISMATCH, source.span(definition.operand(0)))
            .message("`%s` must be defined by a condition, not by %s", name, condition.type())
            .exception();
      }
      conditions.set(variable, condition);
    }
    return List.copyOf(conditions);
  }

  private String newName(SqlIdentifier name, List<String> taken, String refusal) {
    if (taken.contains(name.getSimple())) {
      throw Diagnostic.error(ErrorCode.DUPLICATE_NAME, source.span(name))
          .message("%s", refusal.replace("%s", name.getSimple()))
          .exception();
    }
    return name.getSimple();
  }

  private @Nullable Field time(List<SortKey> order) {
    if (order.isEmpty() || order.get(0).descending()) {
      return null;
    }
    Field first = input.fields().get(order.get(0).column());
    return first.type().kind().isTimestamp() ? first : null;
  }

  private SortKey sortKey(SqlNode term) {
    if (!term.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      return new SortKey(column(term), false, true);
    }
    SortKey inner = sortKey(((SqlCall) term).operand(0));
    boolean descending = inner.descending() || term.getKind() == SqlKind.DESCENDING;
    return new SortKey(inner.column(), descending, term.getKind() == SqlKind.NULLS_FIRST);
  }

  /** A column of the input, which the input's name may qualify. */
  private int column(SqlNode term) {
    if (term instanceof SqlIdentifier name) {
      boolean qualified =
          name.names.size() == 2 && !Field.names(input.fields()).contains(name.names.get(0));
      WrittenName path =
          new WrittenName(
              name.names.subList(qualified ? 1 : 0, name.names.size()), source.span(name));
      if (RowExpressions.column(input.fields(), path) instanceof Expr.Ref column) {
        return column.index();
      }
    }
    throw Diagnostic.unsupported(
            source.span(term), "Partitioning or ordering a pattern by an expression")
        .fix("compute it as a column, in a subquery or a view")
        .exception();
  }
}
