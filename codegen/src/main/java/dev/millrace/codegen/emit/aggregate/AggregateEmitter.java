package dev.millrace.codegen.emit.aggregate;

import com.google.common.collect.Lists;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.emit.Unit;
import dev.millrace.codegen.plan.node.AggregateCall;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.aggregate.AggregateKernel;
import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@link AggregateKernel} for a list of calls whose arguments and filters are columns.
 */
public final class AggregateEmitter {
  /** No statement takes over 150 bytes, so methods stay well within what the JIT compiles. */
  private static final int STATEMENTS_IN_A_METHOD = 32;

  /**
   * How an operator uses its kernel.
   *
   * @param changes the changes that {@code update} gives, or null if it is not called
   * @param releases whether groups are removed while they have rows, and the job goes on
   */
  public record Use(boolean inputUpdates, @Nullable ChangelogMode changes, boolean releases) {}

  private static final List<ParameterSpec> ENTRY =
      List.of(
          parameter(long.class, "entry"),
          parameter(long[].class, "state"),
          parameter(int.class, "at"));

  private static final List<ParameterSpec> ROWS =
      List.of(
          parameter(Batch.class, "input"),
          parameter(int[].class, "rows"),
          parameter(long[].class, "entries"),
          parameter(int.class, "from"),
          parameter(int.class, "to"));

  private final Unit unit;
  private final List<AggregateCall> calls;
  private final int firstResult;
  private final Use use;
  private final KernelParts parts;
  private final ClassName name;
  private final TypeSpec.Builder kernel;

  /** The fields before this are DISTINCT's, which has seen the rows ahead when a group empties. */
  private int firstCleared;

  private AggregateEmitter(
      Unit unit, List<SqlType> input, List<AggregateCall> calls, int firstResult, Use use) {
    this.unit = unit;
    this.calls = calls;
    this.firstResult = firstResult;
    this.use = use;
    this.parts = new KernelParts(unit, input, use.inputUpdates);
    this.name = unit.nestedName("Aggregate");
    this.kernel = TypeSpec.classBuilder(name).addSuperinterface(AggregateKernel.class);
  }

  /**
   * An expression for the {@link Aggregation} of a node whose output begins with keys and calls.
   */
  public static CodeBlock aggregation(
      Unit unit, PlanNode node, List<Integer> keys, List<AggregateCall> calls, Use use) {
    AggregateEmitter emitter =
        new AggregateEmitter(unit, node.inputs().get(0).types(), calls, keys.size(), use);
    CodeBlock kernel = emitter.emit(node.span());
    return unit.construct(
        Aggregation.class, keys, node.types(), emitter.parts.shape.fields(), kernel);
  }

  private CodeBlock emit(SqlSpan span) {
    List<Guard> guards = Distincts.guards(calls, parts, use.releases);
    firstCleared = parts.shape.fields().size();
    List<CodeBlock> results = new ArrayList<>();
    List<CodeBlock> comparisons = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      results.add(
          new CallEmitter(parts, calls.get(i), guards.get(i), firstResult + i).result(span));
      comparisons.add(
          CodeBlock.of("differs |= !out[$1L].same(row, out[$1L], row + 1);\n", firstResult + i));
    }
    List<ParameterSpec> reading =
        concat(
            List.of(
                parameter(Batch.class, "input"),
                parameter(Column[].class, "in"),
                parameter(int.class, "row")),
            ENTRY);
    List<ParameterSpec> writing =
        List.of(parameter(Column[].class, "out"), parameter(int.class, "row"));
    addOpen();
    addInPieces(
        "prepare", concat(ROWS, List.of(parameter(Column[].class, "in"))), parts.preparations);
    addInPieces("add", reading, parts.adds);
    if (use.inputUpdates) {
      addInPieces("retract", reading, parts.retractions);
    }
    addInPieces("results", concat(writing, ENTRY), results);
    boolean alwaysDiffers =
        IntStream.range(0, calls.size())
            .anyMatch(
                i -> calls.get(i).function().equals("COUNT") && guards.get(i).equals(Guard.ALWAYS));
    ChangelogMode changes = use.changes;
    if (changes != null && !alwaysDiffers) {
      kernel.addField(boolean.class, "differs");
      addInPieces("compare", writing, comparisons);
    }
    kernel.addMethod(loop("accumulate", CodeBlock.of(""), accumulate()).build());
    kernel.addMethod(update(changes, alwaysDiffers).addParameter(Output.class, "output").build());
    kernel.addMethod(
        override("write")
            .addParameter(long.class, "entry")
            .addParameters(writing)
            .addStatement(
                "results(out, row, entry, table.page(entry), $T.offset(entry))", KeyedTable.class)
            .build());
    kernel.addMethod(
        override("release")
            .addParameter(long.class, "entry")
            .addCode(CodeBlock.join(parts.releases, ""))
            .build());
    return unit.nest(name, kernel);
  }

  private void addOpen() {
    kernel.addField(KeyedTable.class, "table");
    List<CodeBlock> creations = new ArrayList<>();
    for (KernelParts.Member member : parts.members) {
      kernel.addField(member.field());
      if (member.value() != null) {
        creations.add(CodeBlock.of("$N = $L;\n", member.field(), member.value()));
      }
    }
    addInPieces("create", List.of(parameter(StateStore.class, "store")), creations);
    kernel.addMethod(
        override("open")
            .returns(AggregateKernel.class)
            .addParameter(KeyedTable.class, "groups")
            .addParameter(StateStore.class, "store")
            .addStatement("$1T kernel = new $1T()", name)
            .addStatement("kernel.table = groups")
            .addStatement("kernel.create(store)")
            .addStatement("return kernel")
            .build());
  }

  private CodeBlock accumulate() {
    CodeBlock add = CodeBlock.of("state[at]++;\nadd(input, in, row, entry, state, at);\n");
    if (!use.inputUpdates) {
      return add;
    }
    return CodeBlock.builder()
        .beginControlFlow("if (!$T.retracts(input.kinds[row]))", Kinds.class)
        .add(add)
        .nextControlFlow("else if (state[at] > 0)")
        .addStatement("retract(input, in, row, entry, state, at)")
        .beginControlFlow("if (--state[at] == 0)")
        .addStatement("table.clearFields(entry, $L, $L)", firstCleared, parts.shape.fields().size())
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  /** Old and new results are written side by side at the output's end, and added if they differ. */
  private MethodSpec.Builder update(@Nullable ChangelogMode changes, boolean alwaysDiffers) {
    if (changes == null) {
      return rowsMethod("update")
          .addStatement("throw new $T()", UnsupportedOperationException.class);
    }
    boolean withBefore = changes == ChangelogMode.RETRACT;
    CodeBlock.Builder body =
        CodeBlock.builder()
            .addStatement("int next = batch.size")
            .addStatement("boolean existed = state[at] != 0");
    if (use.inputUpdates) {
      body.beginControlFlow("if (state[at] == 1 && $T.retracts(input.kinds[row]))", Kinds.class)
          .addStatement("results(out, output.add($T.DELETE, row), entry, state, at)", Kinds.class)
          .endControlFlow();
    }
    if (withBefore || !alwaysDiffers) {
      body.beginControlFlow("if (existed && batch.size == next)")
          .addStatement("results(out, $L, entry, state, at)", withBefore ? "next" : "next + 1")
          .endControlFlow();
    }
    body.add(accumulate());
    if (use.inputUpdates) {
      body.beginControlFlow("if (state[at] == 0)").addStatement("continue").endControlFlow();
    }
    body.addStatement(
            "results(out, $L, entry, state, at)", withBefore ? "existed ? next + 1 : next" : "next")
        .beginControlFlow("if (!existed)")
        .addStatement("output.add($T.INSERT, row)", Kinds.class)
        .addStatement("continue")
        .endControlFlow();
    if (!alwaysDiffers) {
      body.addStatement("differs = false")
          .addStatement("compare(out, next)")
          .beginControlFlow("if (!differs)")
          .addStatement("continue")
          .endControlFlow();
    }
    if (withBefore) {
      body.addStatement("output.add($T.UPDATE_BEFORE, row)", Kinds.class);
    }
    body.addStatement("output.add($T.UPDATE_AFTER, row)", Kinds.class);
    CodeBlock setup =
        CodeBlock.of(
            "$T batch = output.batch();\n$T[] out = batch.columns;\n", Batch.class, Column.class);
    return loop("update", setup, body.build());
  }

  private static MethodSpec.Builder loop(String name, CodeBlock setup, CodeBlock body) {
    return rowsMethod(name)
        .addCode(setup)
        .addStatement("$T[] in = input.columns", Column.class)
        .addStatement("prepare(input, rows, entries, from, to, in)")
        .beginControlFlow("for (int i = from; i < to; i++)")
        .addStatement("int row = rows[i]")
        .addStatement("long entry = entries[i]")
        .addStatement("long[] state = table.page(entry)")
        .addStatement("int at = $T.offset(entry)", KeyedTable.class)
        .addCode(body)
        .endControlFlow();
  }

  private static MethodSpec.Builder rowsMethod(String name) {
    return override(name).addParameters(ROWS);
  }

  private static MethodSpec.Builder override(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC);
  }

  /** Adds a method that runs the statements, spread over further methods if they are many. */
  private void addInPieces(
      String method, List<ParameterSpec> parameters, List<CodeBlock> statements) {
    if (statements.size() <= STATEMENTS_IN_A_METHOD) {
      kernel.addMethod(
          MethodSpec.methodBuilder(method)
              .addParameters(parameters)
              .addCode(CodeBlock.join(statements, ""))
              .build());
      return;
    }
    String arguments =
        parameters.stream().map(ParameterSpec::name).collect(Collectors.joining(", "));
    List<CodeBlock> pieces = new ArrayList<>();
    for (List<CodeBlock> piece : Lists.partition(statements, STATEMENTS_IN_A_METHOD)) {
      String pieceName = method + "_" + statements.size() + "_" + pieces.size();
      addInPieces(pieceName, parameters, piece);
      pieces.add(CodeBlock.of("$L($L);\n", pieceName, arguments));
    }
    addInPieces(method, parameters, pieces);
  }

  private static ParameterSpec parameter(Class<?> type, String name) {
    return ParameterSpec.builder(type, name).build();
  }

  private static List<ParameterSpec> concat(List<ParameterSpec> first, List<ParameterSpec> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
