package dev.millrace.codegen.emit.aggregate;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.AggregateCall;
import java.util.ArrayList;
import java.util.List;

/** Which rows a call takes, as terms that are each 0 or 1, so that counting needs no branch. */
record Guard(List<String> terms) {
  static final Guard ALWAYS = new Guard(List.of());

  /** The rows that pass the call's filter and, with {@code skipsNulls}, have no NULL argument. */
  static Guard of(AggregateCall call, boolean skipsNulls) {
    List<String> terms = new ArrayList<>();
    if (call.filter() instanceof Expr.Ref filter) {
      terms.add(Locals.inputWords(filter.index()) + "[row]");
    }
    for (Expr argument : call.arguments()) {
      if (skipsNulls && argument.type().nullable()) {
        terms.add("(" + Locals.inputIsNull(((Expr.Ref) argument).index()) + " ? 0L : 1L)");
      }
    }
    return new Guard(terms);
  }

  String bit() {
    return terms.isEmpty() ? "1L" : "(" + String.join(" & ", terms) + ")";
  }

  CodeBlock around(CodeBlock statement) {
    if (terms.isEmpty()) {
      return CodeBlock.of("$L;\n", statement);
    }
    return CodeBlock.builder()
        .beginControlFlow("if ($L != 0)", bit())
        .add("$L;\n", statement)
        .endControlFlow()
        .build();
  }
}
