package dev.millrace.codegen.emit.stage;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.emit.Emission;
import dev.millrace.codegen.plan.node.Match;

/** Wires MATCH_RECOGNIZE. */
public final class MatchStages {
  private MatchStages() {}

  public static CodeBlock match(Match match, Emission to) {
    throw Diagnostic.unsupported(match.span(), "MATCH_RECOGNIZE").exception();
  }
}
