package dev.millrace.codegen.plan.rule;

import com.google.common.math.LongMath;
import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Over;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.TopN;
import dev.millrace.codegen.plan.node.Values;
import dev.millrace.codegen.plan.trait.TimeRole;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import dev.millrace.codegen.plan.trait.Traits;
import dev.millrace.runtime.type.SortKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a bound on ROW_NUMBER, and a LIMIT, into an operator that keeps only the rows it may need.
 */
final class RecogniseTopN implements Rule {
  private record Ranks(long first, long last) {
    static final Ranks ALL = new Ranks(1, Long.MAX_VALUE);

    Ranks within(Ranks other) {
      return new Ranks(Math.max(first, other.first), Math.min(last, other.last));
    }
  }

  private final TraitAnalysis traits;
  private final PlanOptions options;

  RecogniseTopN(TraitAnalysis traits, PlanOptions options) {
    this.traits = traits;
    this.options = options;
  }

  @Override
  public PlanNode rewrite(PlanNode node) {
    if (node instanceof Sort sort && (sort.limit() != Sort.ALL || options.batch())) {
      long last = LongMath.saturatedAdd(sort.offset(), sort.limit());
      return limit(sort, new Ranks(sort.offset() + 1, last));
    } else if (node instanceof Calc calc
        && calc.input() instanceof Over over
        && over.calls().size() == 1
        && over.calls().get(0).function().equals("ROW_NUMBER")) {
      return boundedRank(calc, over);
    }
    return node;
  }

  private static PlanNode limit(Sort sort, Ranks ranks) {
    if (ranks.first > ranks.last) {
      return new Values(sort.fields(), List.of(), sort.span());
    }
    return new TopN(
        sort.input(), List.of(), sort.order(), ranks.first, ranks.last, false, false, sort.span());
  }

  private PlanNode boundedRank(Calc calc, Over over) {
    int rank = over.input().fields().size();
    Ranks ranks = Ranks.ALL;
    List<Expr> others = new ArrayList<>();
    for (Expr term : Exprs.conjuncts(calc.condition())) {
      Ranks bound = bound(term, rank);
      if (bound == null) {
        others.add(term);
      } else {
        ranks = ranks.within(bound);
      }
    }
    if (ranks.first > ranks.last) {
      return new Values(calc.fields(), List.of(), calc.span());
    } else if (ranks.last == Long.MAX_VALUE && !options.batch()) {
      return calc;
    }
    List<SortKey> order = over.order();
    boolean laterWinsTies = false;
    Traits input = traits.of(over.input());
    if (!options.batch() && order.size() == 1 && input.isTimeAttribute(order.get(0).column())) {
      laterWinsTies = order.get(0).descending() && ranks.last == 1;
      if (input.is(order.get(0).column(), TimeRole.Kind.PROCESSING)) {
        laterWinsTies = order.get(0).descending();
        order = List.of();
      }
    }
    PlanNode top =
        new TopN(
            over.input(),
            over.keys(),
            order,
            ranks.first,
            ranks.last,
            true,
            laterWinsTies,
            over.span());
    return new Calc(top, Exprs.and(others), calc.projections(), calc.names(), calc.span());
  }

  /** The ranks that a comparison of the rank with a constant allows, or null for another term. */
  private static @Nullable Ranks bound(Expr term, int rank) {
    if (!(term instanceof Expr.Call call) || call.arguments().size() != 2) {
      return null;
    }
    int side = call.argument(0) instanceof Expr.Literal ? 1 : 0;
    if (!(call.argument(side) instanceof Expr.Ref ref && ref.index() == rank)
        || !(call.argument(1 - side) instanceof Expr.Literal literal
            && literal.value() instanceof Long value)) {
      return null;
    }
    long limit = Math.max(-1, Math.min(value, Long.MAX_VALUE - 2));
    return switch (side == 0 ? call.name() : Exprs.mirrored(call.name())) {
      case "=" -> new Ranks(limit, limit);
      case "<" -> new Ranks(1, limit - 1);
      case "<=" -> new Ranks(1, limit);
      case ">" -> new Ranks(limit + 1, Long.MAX_VALUE);
      case ">=" -> new Ranks(limit, Long.MAX_VALUE);
      default -> null;
    };
  }
}
