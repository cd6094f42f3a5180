package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.expr.Conditions;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.relational.Plans;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what all the branches of an OR require. */
final class Disjunctions {
  private Disjunctions() {}

  /** A condition's terms, where {@code (a AND b) OR (a AND c)} is {@code a} and {@code b OR c}. */
  static List<Expr> factored(@Nullable Expr condition) {
    return Exprs.conjuncts(condition).stream().flatMap(term -> factor(term).stream()).toList();
  }

  /** What follows from an OR, in the terms that {@code usable} accepts. */
  static Optional<Expr> implied(Expr term, Predicate<Expr> usable) {
    List<List<Expr>> branches =
        branches(term).stream().map(branch -> branch.stream().filter(usable).toList()).toList();
    return branches.isEmpty() || branches.contains(List.<Expr>of())
        ? Optional.empty()
        : Optional.of(or(branches));
  }

  private static List<Expr> factor(Expr term) {
    List<List<Expr>> branches = branches(term);
    if (branches.isEmpty()) {
      return List.of(term);
    }
    List<Expr> common =
        branches.get(0).stream()
            .filter(part -> branches.stream().allMatch(branch -> branch.contains(part)))
            .filter(part -> PushFilters.isMovable(part) && !Conditions.canFail(part))
            .toList();
    if (common.isEmpty()) {
      return List.of(term);
    }
    List<List<Expr>> rest =
        branches.stream()
            .map(branch -> branch.stream().filter(part -> !common.contains(part)).toList())
            .toList();
    return rest.contains(List.<Expr>of()) ? common : Plans.concat(common, List.of(or(rest)));
  }

  private static List<List<Expr>> branches(Expr term) {
    return term instanceof Expr.Call call && call.name().equals("OR")
        ? call.arguments().stream().map(Exprs::conjuncts).toList()
        : List.of();
  }

  private static Expr or(List<List<Expr>> branches) {
    return Conditions.any(branches.stream().map(Conditions::all).toList());
  }
}
