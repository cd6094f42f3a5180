package dev.millrace.codegen.emit.stage;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.emit.Emission;
import dev.millrace.codegen.emit.Unit;
import dev.millrace.codegen.emit.aggregate.AggregateEmitter;
import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.WindowAggregate;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.runtime.aggregate.FinalAggregate;
import dev.millrace.runtime.aggregate.GroupAggregate;
import dev.millrace.runtime.aggregate.NettedAggregate;
import dev.millrace.runtime.window.AssignTumble;
import dev.millrace.runtime.window.TumbleAggregate;
import dev.millrace.runtime.window.WindowShape;

/** Wires aggregates and windows. */
public final class GroupStages {
  private GroupStages() {}

  public static CodeBlock aggregate(Aggregate aggregate, Emission to) {

    PlanOptions options = to.options();
    Unit unit = to.unit();
    boolean inputUpdates = to.traits().of(aggregate.input()).updates();
    boolean netted = options.nettedRows() > 1;
    AggregateEmitter.Use use =
        new AggregateEmitter.Use(inputUpdates, options.batch() || netted ? null : to.mode(), false);
    CodeBlock aggregation =
        AggregateEmitter.aggregation(unit, aggregate, aggregate.keys(), aggregate.calls(), use);
    if (options.batch()) {
      return to.operator(aggregate, unit.construct(FinalAggregate.class, aggregation));
    }
    return to.operator(
        aggregate,
        netted
            ? unit.construct(NettedAggregate.class, aggregation, to.mode(), options.nettedRows())
            : unit.construct(GroupAggregate.class, aggregation, inputUpdates));
  }

  public static CodeBlock windowAssign(WindowAssign assign, Emission to) {
    requireTumble(assign.shape(), assign.span());
    return to.stages()
        .transform(
            to.flow(assign.input(), to.mode()),
            new AssignTumble(assign.types(), assign.shape(), assign.timeColumn()));
  }

  public static CodeBlock windowAggregate(WindowAggregate aggregate, Emission to) {
    requireTumble(aggregate.shape(), aggregate.span());

    AggregateEmitter.Use use =
        new AggregateEmitter.Use(
            to.traits().of(aggregate.input()).updates(), null, !to.options().batch());
    CodeBlock aggregation =
        AggregateEmitter.aggregation(
            to.unit(), aggregate, aggregate.keys(), aggregate.calls(), use);
    return to.operator(
        aggregate,
        to.unit()
            .construct(
                TumbleAggregate.class, aggregation, aggregate.shape(), aggregate.timeColumn()));
  }

  private static void requireTumble(WindowShape shape, SqlSpan span) {
    if (shape.kind() != WindowShape.Kind.TUMBLE) {
      throw Diagnostic.unsupported(span, shape.kind().name()).exception();
    }
  }
}
