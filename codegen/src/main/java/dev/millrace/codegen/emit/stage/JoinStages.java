package dev.millrace.codegen.emit.stage;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.emit.Emission;
import dev.millrace.codegen.plan.node.Join;

/** Wires joins. */
public final class JoinStages {
  private JoinStages() {}

  public static CodeBlock join(Join join, Emission to) {
    throw Diagnostic.unsupported(join.span(), "JOIN").exception();
  }
}
