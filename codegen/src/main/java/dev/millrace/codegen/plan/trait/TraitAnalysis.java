package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.AssignWatermark;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Over;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.PlanVisitor;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.TopN;
import dev.millrace.codegen.plan.node.Values;
import dev.millrace.codegen.plan.node.WindowAggregate;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.codegen.plan.node.Write;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.window.WindowShape;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Derives the {@link Traits} of nodes from their inputs', and remembers them. */
public final class TraitAnalysis implements PlanVisitor<Traits> {
  private final PlanOptions options;
  private final IdentityHashMap<PlanNode, Traits> known = new IdentityHashMap<>();

  public TraitAnalysis(PlanOptions options) {
    this.options = options;
  }

  public Traits of(PlanNode node) {
    Traits traits = known.get(node);
    if (traits == null) {
      traits = node.accept(this);
      known.put(node, traits);
    }
    return traits;
  }

  @Override
  public Traits scan(Scan scan) {
    boolean updates = Connectors.sourceMode(scan.table(), scan.span()) != ChangelogMode.APPEND;
    List<Integer> key = scan.table().primaryKey();
    Set<Set<Integer>> keys =
        key.isEmpty() ? Set.of() : moved(Set.of(Set.copyOf(key)), scan.columns()::indexOf);
    return new Traits(updates ? scan : null, keys, Set.of(), Set.of());
  }

  @Override
  public Traits values(Values values) {
    return new Traits(null, Set.of(), Set.of(), Set.of());
  }

  @Override
  public Traits calc(Calc calc) {
    Traits input = of(calc.input());
    List<Integer> sources =
        calc.projections().stream()
            .map(expr -> expr instanceof Expr.Ref ref ? ref.index() : -1)
            .toList();
    List<Integer> keySources = calc.projections().stream().map(TraitAnalysis::keySource).toList();
    return new Traits(
        input.updateCause(),
        moved(input.uniqueKeys(), keySources::indexOf),
        columns(calc, i -> input.eventTimes().contains(sources.get(i))),
        columns(
            calc,
            i ->
                input.processingTimes().contains(sources.get(i))
                    || Exprs.isCall(calc.projections().get(i), "PROCTIME")));
  }

  @Override
  public Traits assignWatermark(AssignWatermark assign) {
    Traits input = of(assign.input());
    return new Traits(
        input.updateCause(),
        input.uniqueKeys(),
        Set.of(assign.timeColumn()),
        input.processingTimes());
  }

  @Override
  public Traits aggregate(Aggregate aggregate) {
    PlanNode cause = updatesIf(!aggregate.calls().isEmpty(), aggregate);
    return new Traits(
        cause, Set.of(columns(aggregate, i -> i < aggregate.keys().size())), Set.of(), Set.of());
  }

  @Override
  public Traits windowAssign(WindowAssign assign) {
    Traits input = of(assign.input());
    int time = assign.fields().size() - 1;
    boolean byEvents = input.eventTimes().contains(assign.timeColumn());
    return new Traits(
        input.updateCause(),
        assign.shape().kind() == WindowShape.Kind.TUMBLE ? input.uniqueKeys() : Set.of(),
        columns(assign, i -> input.eventTimes().contains(i) || (byEvents && i == time)),
        input.processingTimes());
  }

  @Override
  public Traits windowAggregate(WindowAggregate aggregate) {
    int time = aggregate.fields().size() - 1;
    Set<Integer> key = columns(aggregate, i -> i < aggregate.keys().size() || i == time - 1);
    return new Traits(null, Set.of(key), Set.of(time), Set.of());
  }

  @Override
  public Traits over(Over over) {
    return of(over.input());
  }

  @Override
  public Traits sort(Sort sort) {
    return of(sort.input());
  }

  @Override
  public Traits topN(TopN topN) {
    Set<Set<Integer>> keys = new HashSet<>(of(topN.input()).uniqueKeys());
    int rank = topN.input().fields().size();
    if (topN.withRank() || topN.first() == topN.last()) {
      // A row that moves to another place is an update of that place, so the input's keys are lost.
      keys.clear();
      keys.add(
          columns(
              topN, i -> topN.keys().contains(i) || (i == rank && topN.first() != topN.last())));
    }
    boolean firstComeFirstServed = topN.order().isEmpty() && !topN.laterWinsTies();
    return new Traits(updatesIf(!firstComeFirstServed, topN), keys, Set.of(), Set.of());
  }

  @Override
  public Traits write(Write write) {
    return of(write.input());
  }

  private @Nullable PlanNode updatesIf(boolean changesRows, PlanNode node) {
    PlanNode inherited = of(node.inputs().get(0)).updateCause();
    if (options.batch()) {
      return null;
    }
    return inherited == null && changesRows ? node : inherited;
  }

  /** The input column whose distinct values stay distinct in an expression, or -1. */
  private static int keySource(Expr expr) {
    if (expr instanceof Expr.Call call && call.name().equals("CAST")) {
      SqlType from = call.argument(0).type();
      boolean lossless =
          (from.kind().isInteger() && call.type().kind().isInteger())
              || (from.kind().isString()
                  && call.type().kind() == TypeKind.VARCHAR
                  && call.type().precision() >= from.precision());
      return lossless ? keySource(call.argument(0)) : -1;
    }
    return expr instanceof Expr.Ref ref ? ref.index() : -1;
  }

  private static Set<Integer> columns(PlanNode node, IntPredicate test) {
    return IntStream.range(0, node.fields().size())
        .filter(test)
        .boxed()
        .collect(Collectors.toSet());
  }

  /** The keys whose columns all survive, where a lost column moves to -1. */
  private static Set<Set<Integer>> moved(
      Set<Set<Integer>> keys, Function<Integer, Integer> newIndex) {
    return keys.stream()
        .map(key -> key.stream().map(newIndex).collect(Collectors.toSet()))
        .filter(key -> !key.contains(-1))
        .collect(Collectors.toSet());
  }
}
