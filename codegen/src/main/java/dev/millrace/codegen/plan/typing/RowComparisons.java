package dev.millrace.codegen.plan.typing;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compares written rows, such as {@code (a, b) < (1, 2)}, field by field. */
final class RowComparisons {
  private static final Set<String> OPERATORS = Set.of("=", "<>", "<", "<=", ">", ">=", "IN");

  private RowComparisons() {}

  static boolean applies(String name, List<Expr> arguments) {
    return OPERATORS.contains(name) && arguments.stream().allMatch(row -> Exprs.isCall(row, "ROW"));
  }

  static Expr expand(String name, List<Expr> rows, SqlSpan span) {
    if (name.equals("IN")) {
      Stream<Expr> matches =
          rows.stream().skip(1).map(row -> expand("=", List.of(rows.get(0), row), span));
      return connect("OR", matches.toList(), span);
    }
    List<Expr> left = ((Expr.Call) rows.get(0)).arguments();
    List<Expr> right = ((Expr.Call) rows.get(1)).arguments();
    if (left.size() != right.size()) {
      throw new Arguments(name, rows, span).mismatch("give both rows the same number of fields");
    }
    List<Expr> equalities = new ArrayList<>();
    List<Expr> ways = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      List<Expr> pair = List.of(left.get(i), right.get(i));
      if (name.equals("<>")) {
        ways.add(Calls.of(name, pair, span));
      } else if (!name.equals("=")) {
        // A field decides the order if all before it are equal, and only the last may itself be.
        List<Expr> terms = new ArrayList<>(equalities);
        terms.add(Calls.of(i == left.size() - 1 ? name : name.substring(0, 1), pair, span));
        ways.add(connect("AND", terms, span));
      }
      equalities.add(Calls.of("=", pair, span));
    }
    return ways.isEmpty() ? connect("AND", equalities, span) : connect("OR", ways, span);
  }

  private static Expr connect(String connective, List<Expr> terms, SqlSpan span) {
    return terms.size() == 1 ? terms.get(0) : Calls.of(connective, terms, span);
  }
}
