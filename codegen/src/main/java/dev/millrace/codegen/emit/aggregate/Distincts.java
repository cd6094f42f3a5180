package dev.millrace.codegen.emit.aggregate;

import com.google.common.collect.Lists;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.AggregateCall;
import dev.millrace.codegen.plan.typing.Aggregates;
import dev.millrace.runtime.aggregate.DistinctValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives DISTINCT calls guards that pass only the first row with a value, or the last to leave. */
final class Distincts {
  private Distincts() {}

  /**
   * The guard of each call.
   *
   * @param releases whether groups are removed while they still have rows
   */
  static List<Guard> guards(List<AggregateCall> calls, KernelParts parts, boolean releases) {
    List<Guard> guards = new ArrayList<>();
    Map<List<Expr>, List<Integer>> byArguments = new LinkedHashMap<>();
    for (AggregateCall call : calls) {
      if (sifts(call, parts)) {
        byArguments
            .computeIfAbsent(
                call.arguments().stream().filter(Expr.Ref.class::isInstance).toList(),
                arguments -> new ArrayList<>())
            .add(guards.size());
      }
      guards.add(Guard.of(call));
    }
    byArguments.forEach(
        (arguments, sharing) -> {
          for (List<Integer> some : Lists.partition(sharing, Long.SIZE)) {
            share(arguments, some, guards, parts, releases);
          }
        });
    return guards;
  }

  /** Whether a call sees each value once. Merging would lose the order of arrival that way. */
  static boolean sifts(AggregateCall call, KernelParts parts) {
    return switch (call.function()) {
      case "MIN", "MAX" -> false;
      case "APPROX_COUNT_DISTINCT" -> true;
      case "LISTAGG", "ARRAY_AGG", Aggregates.ARRAY_WITHOUT_NULLS, "FIRST_VALUE" ->
          call.distinct() && !parts.merges;
      default -> call.distinct();
    };
  }

  /** The field that holds a sieve's masks. */
  static String masks(String sieve) {
    return sieve + "Masks";
  }

  private static void share(
      List<Expr> arguments,
      List<Integer> calls,
      List<Guard> guards,
      KernelParts parts,
      boolean releases) {
    List<Guard> filters = calls.stream().map(guards::get).distinct().toList();
    String values =
        parts.newObject(
            DistinctValues.class,
            CodeBlock.of("store"),
            CodeBlock.of("table"),
            parts.shape.word(),
            releases || parts.merges ? parts.shape.list() : DistinctValues.UNLISTED,
            parts.inputTypes,
            arguments.stream().map(argument -> ((Expr.Ref) argument).index()).toList(),
            parts.retracts ? filters.size() : 0);
    String mask =
        IntStream.range(0, filters.size())
            .mapToObj(i -> "(" + filters.get(i).bit() + " << " + i + ")")
            .collect(Collectors.joining(" | "));
    String masks = masks(values);
    parts.members.add(new KernelParts.Member(FieldSpec.builder(long[].class, masks).build(), null));
    parts.preparations.add(
        CodeBlock.builder()
            .addStatement("$L = $L.masks(input.size)", masks, values)
            .beginControlFlow("for (int i = from; i < to; i++)")
            .addStatement("int row = rows[i]")
            .addStatement("$L[row] = $L", masks, mask)
            .endControlFlow()
            .addStatement("$L.sift(input, rows, entries, from, to)", values)
            .build());
    parts.releases.add(CodeBlock.of("$L.release(entry);\n", values));
    for (int call : calls) {
      guards.set(
          call,
          new Guard(
              List.of("(" + masks + "[row] >>> " + filters.indexOf(guards.get(call)) + ")", "1L"),
              values));
    }
  }
}
