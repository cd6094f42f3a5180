package dev.millrace.codegen.emit.stage;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.emit.Emission;
import dev.millrace.codegen.plan.node.Over;

/** Wires functions over an OVER window. */
public final class OverStages {
  private OverStages() {}

  public static CodeBlock over(Over over, Emission to) {
    throw Diagnostic.unsupported(over.span(), "OVER, other than ROW_NUMBER with an upper bound,")
        .exception();
  }
}
