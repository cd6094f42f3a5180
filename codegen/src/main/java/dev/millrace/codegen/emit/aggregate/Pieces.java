package dev.millrace.codegen.emit.aggregate;

import com.google.common.collect.Lists;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Spreads statements over methods of a kernel, so that none grows past what the JIT compiles. */
final class Pieces {
  private static final int STATEMENTS_IN_A_METHOD = 24;

  private final TypeSpec.Builder kernel;
  private final boolean areFew;

  Pieces(TypeSpec.Builder kernel, boolean areFew) {
    this.kernel = kernel;
    this.areFew = areFew;
  }

  /** The statements themselves if the kernel has few, and otherwise a {@link #call}. */
  CodeBlock inline(String method, List<ParameterSpec> parameters, List<CodeBlock> statements) {
    return areFew ? CodeBlock.join(statements, "") : call(method, parameters, statements);
  }

  /** A statement that runs the statements, given variables named as the parameters are. */
  CodeBlock call(String method, List<ParameterSpec> parameters, List<CodeBlock> statements) {
    if (statements.size() > STATEMENTS_IN_A_METHOD) {
      List<CodeBlock> calls = new ArrayList<>();
      for (List<CodeBlock> piece : Lists.partition(statements, STATEMENTS_IN_A_METHOD)) {
        calls.add(call(method + "_" + statements.size() + "_" + calls.size(), parameters, piece));
      }
      return call(method, parameters, calls);
    }
    CodeBlock body = CodeBlock.join(statements, "");
    kernel.addMethod(
        MethodSpec.methodBuilder(method)
            .addParameters(parameters)
            .addCode(Locals.declare(body))
            .addCode(body)
            .build());
    return CodeBlock.of(
        "$L($L);\n",
        method,
        parameters.stream().map(ParameterSpec::name).collect(Collectors.joining(", ")));
  }
}
