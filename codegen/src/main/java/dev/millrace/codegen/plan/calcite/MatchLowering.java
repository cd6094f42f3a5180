package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.parse.SourceText;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;

/** Prepares MATCH_RECOGNIZE for Calcite. */
final class MatchLowering {
  private final SourceText source;

  MatchLowering(SourceText source) {
    this.source = source;
  }

  SqlNode lower(SqlMatchRecognize match) {
    throw Diagnostic.unsupported(source.span(match), "MATCH_RECOGNIZE").exception();
  }
}
