package dev.millrace.codegen.emit;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.emit.aggregate.AggregateEmitter;
import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.emit.expr.CalcEmitter;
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
import dev.millrace.codegen.plan.trait.SinkContract;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import dev.millrace.runtime.aggregate.FinalAggregate;
import dev.millrace.runtime.aggregate.GroupAggregate;
import dev.millrace.runtime.aggregate.NettedAggregate;
import dev.millrace.runtime.calc.FoldIntoRows;
import dev.millrace.runtime.calc.RequireValues;
import dev.millrace.runtime.connector.OneRowSource;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.rank.BestRow;
import dev.millrace.runtime.rank.FinalRanking;
import dev.millrace.runtime.rank.Ranking;
import dev.millrace.runtime.rank.TopRows;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.window.AssignTumble;
import dev.millrace.runtime.window.TumbleAggregate;
import dev.millrace.runtime.window.WindowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Writes the wiring for one node, after that of its inputs, and gives the name of its flow. An
 * instance knows which changes the node's consumer needs.
 */
final class StageEmitter implements PlanVisitor<CodeBlock> {
  private final Stages stages;
  private final Unit unit;
  private final TraitAnalysis traits;
  private final PlanOptions options;

  /** How the node gives updates, if it has any. */
  private final ChangelogMode mode;

  StageEmitter(Stages stages, TraitAnalysis traits, PlanOptions options, ChangelogMode mode) {
    this.stages = stages;
    this.unit = stages.unit;
    this.traits = traits;
    this.options = options;
    this.mode = mode;
  }

  CodeBlock emit(PlanNode node, ChangelogMode needed) {
    try {
      return node.accept(new StageEmitter(stages, traits, options, needed));
    } catch (SqlException refusal) {
      throw refusal.diagnostic().span().isNone()
          ? refusal.diagnostic().orAt(node.span()).exception()
          : refusal;
    }
  }

  @Override
  public CodeBlock scan(Scan scan) {
    return stages.add("source", Connectors.source(unit, scan), scan.table(), scan.columns());
  }

  @Override
  public CodeBlock values(Values values) {
    TableInfo nothing =
        new TableInfo("<values>", List.of(), List.of(), List.of(), List.of(), Map.of());
    CodeBlock oneRow = stages.add("source", unit.construct(OneRowSource.class), nothing, List.of());
    List<Expr> cells = values.rows().stream().flatMap(List::stream).toList();
    CodeBlock wide = stages.transform(oneRow, CalcEmitter.transform(unit, List.of(), null, cells));
    int count = values.rows().size();
    return count == 1 ? wide : stages.transform(wide, new FoldIntoRows(values.types(), count));
  }

  @Override
  public CodeBlock calc(Calc calc) {
    // An update that leaves a filter is seen only by its old row.
    CodeBlock input = emit(calc.input(), calc.condition() == null ? mode : ChangelogMode.RETRACT);
    return stages.transform(
        input,
        CalcEmitter.transform(unit, calc.input().types(), calc.condition(), calc.projections()));
  }

  @Override
  public CodeBlock assignWatermark(AssignWatermark assign) {
    Calc computed =
        assign.input() instanceof Calc calc
            ? calc
            : Calc.filter(assign.input(), null, assign.span());
    List<Expr> projections = new ArrayList<>(computed.projections());
    projections.add(
        Exprs.substitute(assign.watermark(), ref -> computed.projections().get(ref.index())));
    CodeBlock prelude = CalcEmitter.transform(unit, computed.input().types(), null, projections);
    return stages.add(
        "watermark", emit(computed.input(), mode), prelude, assign.types(), assign.timeColumn());
  }

  @Override
  public CodeBlock aggregate(Aggregate aggregate) {
    requireComparable(aggregate, aggregate.keys());
    boolean inputUpdates = traits.of(aggregate.input()).updates();
    boolean netted = options.nettedRows() > 1;
    AggregateEmitter.Use use =
        new AggregateEmitter.Use(inputUpdates, options.batch() || netted ? null : mode, false);
    CodeBlock aggregation =
        AggregateEmitter.aggregation(unit, aggregate, aggregate.keys(), aggregate.calls(), use);
    if (options.batch()) {
      return operator(aggregate, unit.construct(FinalAggregate.class, aggregation));
    }
    return operator(
        aggregate,
        netted
            ? unit.construct(NettedAggregate.class, aggregation, mode, options.nettedRows())
            : unit.construct(GroupAggregate.class, aggregation, inputUpdates));
  }

  @Override
  public CodeBlock windowAssign(WindowAssign assign) {
    requireTumble(assign.shape(), assign.span());
    return stages.transform(
        emit(assign.input(), mode),
        new AssignTumble(assign.types(), assign.shape(), assign.timeColumn()));
  }

  @Override
  public CodeBlock windowAggregate(WindowAggregate aggregate) {
    requireTumble(aggregate.shape(), aggregate.span());
    requireComparable(aggregate, aggregate.keys());
    AggregateEmitter.Use use =
        new AggregateEmitter.Use(traits.of(aggregate.input()).updates(), null, !options.batch());
    CodeBlock aggregation =
        AggregateEmitter.aggregation(unit, aggregate, aggregate.keys(), aggregate.calls(), use);
    return operator(
        aggregate,
        unit.construct(
            TumbleAggregate.class, aggregation, aggregate.shape(), aggregate.timeColumn()));
  }

  @Override
  public CodeBlock over(Over over) {
    throw Diagnostic.unsupported(over.span(), "OVER, other than ROW_NUMBER with an upper bound,")
        .exception();
  }

  @Override
  public CodeBlock sort(Sort sort) {
    throw new IllegalStateException("a sort is rewritten or refused before it is emitted");
  }

  @Override
  public CodeBlock topN(TopN top) {
    requireComparable(top, top.keys());
    requireComparable(top, top.order().stream().map(SortKey::column).toList());
    Ranking ranking =
        new Ranking(
            top.input().types(),
            top.keys(),
            top.order(),
            top.first(),
            top.last(),
            top.withRank(),
            top.laterWinsTies());
    boolean inputUpdates = traits.of(top.input()).updates();
    if (options.batch()) {
      return operator(top, new FinalRanking(ranking));
    } else if (top.last() == 1 && !inputUpdates) {
      return operator(
          top, new BestRow(ranking, traits.of(top).updates() ? mode : ChangelogMode.APPEND));
    }
    return operator(top, new TopRows(ranking, inputUpdates, mode));
  }

  @Override
  public CodeBlock write(Write write) {
    TableInfo table = write.table();
    CodeBlock input = emit(write.input(), SinkContract.inputMode(write, traits));
    List<SqlType> types = write.input().types();
    List<Integer> required =
        IntStream.range(0, types.size())
            .filter(i -> types.get(i).nullable() && !table.physical().get(i).type().nullable())
            .boxed()
            .toList();
    if (!required.isEmpty()) {
      input =
          stages.transform(
              input, new RequireValues(table.name(), Field.names(table.physical()), required));
    }
    stages.sink(input, Connectors.sink(unit, write), table);
    return input;
  }

  /** A stateful operator, which needs the old row of every update. */
  private CodeBlock operator(PlanNode node, Object spec) {
    return stages.add(
        "operator",
        spec,
        node.inputs().stream().map(input -> emit(input, ChangelogMode.RETRACT)).toList());
  }

  private static void requireTumble(WindowShape shape, SqlSpan span) {
    if (shape.kind() != WindowShape.Kind.TUMBLE) {
      throw Diagnostic.unsupported(span, shape.kind().name()).exception();
    }
  }

  /** Equal maps may list their entries in different orders, so their bytes can't be a key. */
  private static void requireComparable(PlanNode node, List<Integer> columns) {
    List<SqlType> types = node.inputs().get(0).types();
    if (columns.stream().map(types::get).anyMatch(StageEmitter::holdsMap)) {
      throw Diagnostic.unsupported(node.span(), "grouping or sorting by a MAP or MULTISET")
          .exception();
    }
  }

  private static boolean holdsMap(SqlType type) {
    return type.kind() == TypeKind.MAP
        || type.kind() == TypeKind.MULTISET
        || type.fields().stream().anyMatch(field -> holdsMap(field.type()));
  }
}
