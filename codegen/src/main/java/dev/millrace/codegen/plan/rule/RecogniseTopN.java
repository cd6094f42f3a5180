package dev.millrace.codegen.plan.rule;

import com.google.common.base.Enums;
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
import dev.millrace.codegen.plan.trait.OverTraits;
import dev.millrace.codegen.plan.trait.RankTraits;
import dev.millrace.codegen.plan.trait.TimeRole;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import dev.millrace.codegen.plan.trait.Traits;
import dev.millrace.runtime.rank.RankFunction;
import dev.millrace.runtime.type.SortKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a bound on a rank, and a LIMIT, into an operator that keeps only the rows it may need. */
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
    if (node instanceof Sort sort) {
      return limit(sort);
    } else if (node instanceof Calc calc
        && calc.input() instanceof Over over
        && over.calls().size() == 1) {
      return Enums.getIfPresent(RankFunction.class, over.calls().get(0).function())
          .toJavaUtil()
          .map(function -> boundedRank(calc, over, function))
          .orElse(node);
    }
    return node;
  }

  private PlanNode limit(Sort sort) {
    Ranks ranks =
        new Ranks(
            LongMath.saturatedAdd(sort.offset(), 1),
            LongMath.saturatedAdd(sort.offset(), sort.limit()));
    PlanNode input = sort.input();
    List<SortKey> order = sort.order();
    if (ranks.first > ranks.last) {
      return new Values(sort.fields(), List.of(), sort.span());
    } else if (sort.limit() == Sort.ALL && !options.batch()) {
      if (!order.isEmpty()
          && (sort.offset() == 0 || RankTraits.followsTime(order, traits.of(input)))) {
        input = new Sort(input, order, 0, Sort.ALL, sort.span());
        order = List.of();
      }
      if (sort.offset() == 0) {
        return input;
      }
    }
    return new TopN(input, List.of(), order, ranks.first, ranks.last, false, false, sort.span());
  }

  private PlanNode boundedRank(Calc calc, Over over, RankFunction function) {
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
    } else if (ranks.last == Long.MAX_VALUE
        && (ranks.first == 1 || OverTraits.timing(over, traits) != OverTraits.Timing.UPDATING)) {
      return calc;
    }
    return new Calc(
        topN(over, function, ranks),
        Exprs.and(others),
        calc.projections(),
        calc.names(),
        calc.span());
  }

  private TopN topN(Over over, RankFunction written, Ranks ranks) {
    RankFunction function = written;
    List<SortKey> order = over.order();
    boolean laterWinsTies = false;
    boolean awaitsWatermark = false;
    Traits input = traits.of(over.input());
    if (!options.batch() && order.size() == 1) {
      SortKey term = order.get(0);
      if (input.is(term.column(), TimeRole.Kind.PROCESSING)) {
        // No two rows arrive together, so none share a rank.
        function = RankFunction.ROW_NUMBER;
        laterWinsTies = term.descending();
        order = List.of();
      } else if (input.is(term.column(), TimeRole.Kind.EVENT)
          && function == RankFunction.ROW_NUMBER
          && ranks.last == 1) {
        laterWinsTies = term.descending();
        awaitsWatermark = RankTraits.followsTime(order, input);
      }
    }
    return new TopN(
        over.input(),
        over.keys(),
        order,
        function,
        ranks.first,
        ranks.last,
        true,
        laterWinsTies,
        awaitsWatermark,
        over.span());
  }

  /** The ranks that a comparison of the rank with a constant allows, or null for another term. */
  private static @Nullable Ranks bound(Expr term, int rank) {
    if (!(term instanceof Expr.Call call) || call.arguments().size() != 2) {
      return null;
    }
    int side = call.argument(0) instanceof Expr.Literal ? 1 : 0;
    if (!(call.argument(side) instanceof Expr.Ref ref && ref.index() == rank)
        || !(call.argument(1 - side) instanceof Expr.Literal literal
            && literal.type().kind().isInteger()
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
