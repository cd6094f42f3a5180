package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.AggregateCall;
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
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps sources from decoding, and operators from storing, what nobody reads. An instance rewrites
 * one node to give exactly the wanted columns, and leaves projections for {@link MergeCalcs}.
 */
final class DropUnusedColumns implements PlanVisitor<PlanNode> {
  private final List<Integer> wanted;

  private DropUnusedColumns(List<Integer> wanted) {
    this.wanted = wanted;
  }

  static PlanNode apply(PlanNode plan) {
    return plan.accept(
        new DropUnusedColumns(IntStream.range(0, plan.fields().size()).boxed().toList()));
  }

  /** An input with only some of its columns, and where each has gone. */
  private record Narrowed(PlanNode node, List<Integer> kept) {
    static Narrowed of(PlanNode input, BitSet columns) {
      List<Integer> kept = columns.stream().boxed().toList();
      return new Narrowed(input.accept(new DropUnusedColumns(kept)), kept);
    }

    int index(int column) {
      return Collections.binarySearch(kept, column);
    }

    List<Integer> indexes(List<Integer> columns) {
      return columns.stream().map(this::index).toList();
    }

    Expr expr(Expr expr) {
      return Exprs.renumber(expr, this::index);
    }

    List<SortKey> order(List<SortKey> order) {
      return order.stream().map(key -> key.withColumn(index(key.column()))).toList();
    }

    List<AggregateCall> calls(List<AggregateCall> calls) {
      return calls.stream().map(call -> call.mapExprs(this::expr)).toList();
    }
  }

  @Override
  public PlanNode scan(Scan scan) {
    return new Scan(scan.table(), pick(scan.columns()), scan.span());
  }

  @Override
  public PlanNode values(Values values) {
    return new Values(
        pick(values.fields()), values.rows().stream().map(this::pick).toList(), values.span());
  }

  @Override
  public PlanNode calc(Calc calc) {
    Expr condition = calc.condition();
    Calc picked =
        new Calc(
            calc.input(), condition, pick(calc.projections()), pick(calc.names()), calc.span());
    Narrowed input = Narrowed.of(calc.input(), Exprs.columns(picked.exprs()));
    return new Calc(
        input.node,
        condition == null ? null : input.expr(condition),
        picked.projections().stream().map(input::expr).toList(),
        picked.names(),
        calc.span());
  }

  @Override
  public PlanNode assignWatermark(AssignWatermark assign) {
    BitSet read = Exprs.columns(List.of(assign.watermark()));
    read.set(assign.timeColumn());
    Narrowed input = passedThrough(assign, read);
    return select(
        assign,
        new AssignWatermark(
            input.node,
            input.index(assign.timeColumn()),
            input.expr(assign.watermark()),
            assign.span()),
        input);
  }

  @Override
  public PlanNode aggregate(Aggregate aggregate) {
    int keyCount = aggregate.keys().size();
    List<AggregateCall> calls = wantedCalls(aggregate.calls(), keyCount);
    Narrowed input = Narrowed.of(aggregate.input(), read(aggregate.keys(), List.of(), calls));
    PlanNode narrowed =
        new Aggregate(
            input.node, input.indexes(aggregate.keys()), input.calls(calls), aggregate.span());
    return selectGrouped(aggregate, narrowed, keyCount, aggregate.calls().size());
  }

  @Override
  public PlanNode windowAssign(WindowAssign assign) {
    BitSet read = read(assign.sessionKeys(), List.of(), List.of());
    read.set(assign.timeColumn());
    Narrowed input = passedThrough(assign, read);
    return select(
        assign,
        new WindowAssign(
            input.node,
            assign.shape(),
            input.index(assign.timeColumn()),
            input.indexes(assign.sessionKeys()),
            assign.span()),
        input);
  }

  @Override
  public PlanNode windowAggregate(WindowAggregate aggregate) {
    int keyCount = aggregate.keys().size();
    List<AggregateCall> calls = wantedCalls(aggregate.calls(), keyCount);
    BitSet read = read(aggregate.keys(), List.of(), calls);
    read.set(aggregate.timeColumn());
    Narrowed input = Narrowed.of(aggregate.input(), read);
    PlanNode narrowed =
        new WindowAggregate(
            input.node,
            aggregate.shape(),
            input.index(aggregate.timeColumn()),
            input.indexes(aggregate.keys()),
            input.calls(calls),
            aggregate.span());
    return selectGrouped(aggregate, narrowed, keyCount, aggregate.calls().size());
  }

  @Override
  public PlanNode over(Over over) {
    Narrowed input = passedThrough(over, read(over.keys(), over.order(), over.calls()));
    return select(
        over,
        new Over(
            input.node,
            input.indexes(over.keys()),
            input.order(over.order()),
            over.frame(),
            input.calls(over.calls()),
            over.span()),
        input);
  }

  @Override
  public PlanNode sort(Sort sort) {
    Narrowed input = passedThrough(sort, read(List.of(), sort.order(), List.of()));
    return select(
        sort,
        new Sort(input.node, input.order(sort.order()), sort.offset(), sort.limit(), sort.span()),
        input);
  }

  @Override
  public PlanNode topN(TopN top) {
    Narrowed input = passedThrough(top, read(top.keys(), top.order(), List.of()));
    boolean withRank = wanted.contains(top.input().fields().size());
    return select(
        top,
        new TopN(
            input.node,
            input.indexes(top.keys()),
            input.order(top.order()),
            top.first(),
            top.last(),
            withRank,
            top.laterWinsTies(),
            top.span()),
        input);
  }

  @Override
  public PlanNode write(Write write) {
    return write.withInputs(List.of(apply(write.input())));
  }

  private <T> List<T> pick(List<T> columns) {
    return wanted.stream().map(columns::get).toList();
  }

  private List<AggregateCall> wantedCalls(List<AggregateCall> calls, int firstColumn) {
    return IntStream.range(0, calls.size())
        .filter(i -> wanted.contains(firstColumn + i))
        .mapToObj(calls::get)
        .toList();
  }

  private static BitSet read(List<Integer> keys, List<SortKey> order, List<AggregateCall> calls) {
    BitSet read = Exprs.columns(calls.stream().flatMap(call -> call.exprs().stream()).toList());
    keys.forEach(read::set);
    order.forEach(key -> read.set(key.column()));
    return read;
  }

  /** The input of a node whose first columns are its input's, and which itself reads some. */
  private Narrowed passedThrough(PlanNode node, BitSet read) {
    PlanNode input = node.inputs().get(0);
    int width = input.fields().size();
    wanted.stream().filter(column -> column < width).forEach(read::set);
    return Narrowed.of(input, read);
  }

  /** The wanted columns of a node whose first columns are its input's. */
  private PlanNode select(PlanNode original, PlanNode narrowed, Narrowed input) {
    int width = original.inputs().get(0).fields().size();
    List<Integer> columns =
        wanted.stream()
            .map(
                column -> column < width ? input.index(column) : column - width + input.kept.size())
            .toList();
    return Calc.select(narrowed, columns, pick(Field.names(original.fields())));
  }

  /** The wanted columns of a node that gives keys, calls, and perhaps more. */
  private PlanNode selectGrouped(
      PlanNode original, PlanNode narrowed, int keyCount, int callCount) {
    List<Integer> kept =
        IntStream.range(0, original.fields().size())
            .filter(i -> i < keyCount || i >= keyCount + callCount || wanted.contains(i))
            .boxed()
            .toList();
    return Calc.select(
        narrowed,
        wanted.stream().map(kept::indexOf).toList(),
        pick(Field.names(original.fields())));
  }
}
