package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.pattern.PatternVariable;
import dev.millrace.runtime.pattern.RowPattern;
import dev.millrace.runtime.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Reads PATTERN, WITHIN and AFTER MATCH, and refuses the forms of them that do not run. */
final class PatternSyntax {
  private final SourceText source;
  private final List<PatternVariable> variables = new ArrayList<>();

  PatternSyntax(SourceText source) {
    this.source = source;
  }

  RowPattern read(SqlMatchRecognize match) {
    SqlLiteral rows = match.getRowsPerMatch();
    if (rows != null && rows.getValue() == SqlMatchRecognize.RowsPerMatchOption.ALL_ROWS) {
      throw unsupported(rows, "ALL ROWS PER MATCH");
    } else if (!match.getSubsetList().isEmpty()) {
      throw unsupported(match.getSubsetList(), "SUBSET");
    } else if (match.getStrictStart().booleanValue() || match.getStrictEnd().booleanValue()) {
      throw unsupported(match.getPattern(), "An anchor (^ or $) in a pattern");
    }
    add(match.getPattern());
    if (variables.stream().allMatch(variable -> variable.min() == 0)) {
      throw Diagnostic.unsupported(source.span(match.getPattern()), "A pattern that can be empty")
          .fix("make one variable take a row, with + in place of *")
          .exception();
    }
    long within = within(match.getInterval());
    SqlNode after = match.getAfter();
    if (after instanceof SqlCall to) {
      RowPattern.Skip skip =
          to.getKind() == SqlKind.SKIP_TO_FIRST
              ? RowPattern.Skip.TO_FIRST
              : RowPattern.Skip.TO_LAST;
      return new RowPattern(variables, within, skip, indexOf(to.operand(0)));
    }
    boolean past =
        after instanceof SqlLiteral option
            && option.getValue() == SqlMatchRecognize.AfterOption.SKIP_PAST_LAST_ROW;
    return new RowPattern(
        variables, within, past ? RowPattern.Skip.PAST_LAST_ROW : RowPattern.Skip.TO_NEXT_ROW, 0);
  }

  /** The place of a variable in the pattern that was read. */
  int indexOf(SqlIdentifier name) {
    List<String> names = variables.stream().map(PatternVariable::name).toList();
    if (!names.contains(name.getSimple())) {
      throw Diagnostic.error(ErrorCode.INVALID_QUERY, source.span(name))
          .message("the pattern has no variable `%s`", name.getSimple())
          .suggest(name.getSimple(), names)
          .exception();
    }
    return names.indexOf(name.getSimple());
  }

  private void add(SqlNode pattern) {
    switch (pattern.getKind()) {
      case IDENTIFIER -> add((SqlIdentifier) pattern, 1, 1, false);
      case PATTERN_CONCAT -> ((SqlCall) pattern).getOperandList().forEach(this::add);
      case PATTERN_QUANTIFIER -> addQuantified((SqlCall) pattern);
      case PATTERN_ALTER -> throw unsupported(pattern, "Alternation (|) in a pattern");
      case PATTERN_PERMUTE -> throw unsupported(pattern, "PERMUTE");
      default -> throw unsupported(pattern, "Exclusion ({- -}) in a pattern");
    }
  }

  private void addQuantified(SqlCall call) {
    if (!(call.operand(0) instanceof SqlIdentifier name)) {
      throw unsupported(call, "A quantifier on a group of variables");
    }
    int min = bound(call.operand(1), 0);
    int max = bound(call.operand(2), PatternVariable.UNBOUNDED);
    if (max < Math.max(1, min)) {
      throw Diagnostic.error(ErrorCode.INVALID_QUERY, source.span(call))
          .message("a quantifier's upper bound must be at least 1, and at least its lower bound")
          .exception();
    }
    add(name, min, max, call.<SqlLiteral>operand(3).booleanValue());
  }

  /** The parser writes -1 for a bound that was left out. */
  private int bound(SqlLiteral written, int absent) {
    return written.getValueAs(BigDecimal.class).signum() < 0 ? absent : count(written, source);
  }

  /** A number of rows. */
  static int count(SqlLiteral written, SourceText source) {
    BigDecimal value = written.getValueAs(BigDecimal.class);
    if (value.signum() < 0 || value.compareTo(BigDecimal.valueOf(value.intValue())) != 0) {
      throw Diagnostic.error(ErrorCode.INVALID_QUERY, source.span(written))
          .message("a number of rows must be an INT that is not negative")
          .exception();
    }
    return value.intValue();
  }

  private void add(SqlIdentifier name, int min, int max, boolean reluctant) {
    if (variables.stream().anyMatch(variable -> variable.name().equals(name.getSimple()))) {
      throw Diagnostic.unsupported(source.span(name), "A variable that stands twice in a pattern")
          .fix("give the second another name, and the same definition")
          .exception();
    } else if (variables.size() == RowPattern.MOST_VARIABLES) {
      throw unsupported(name, "A pattern of over " + RowPattern.MOST_VARIABLES + " variables");
    }
    variables.add(new PatternVariable(name.getSimple(), min, max, reluctant));
  }

  private long within(@Nullable SqlLiteral interval) {
    if (interval == null) {
      return 0;
    }
    Expr.Literal length = Literals.read(interval, source.span(interval));
    if (length.type().kind() == TypeKind.INTERVAL_TIME
        && length.value() instanceof Long micros
        && micros > 0) {
      return micros;
    }
    throw Diagnostic.error(ErrorCode.INVALID_QUERY, source.span(interval))
        .message("WITHIN takes a positive interval of days, hours, minutes or seconds")
        .exception();
  }

  private SqlException unsupported(SqlNode node, String feature) {
    return Diagnostic.unsupported(source.span(node), feature).exception();
  }
}
