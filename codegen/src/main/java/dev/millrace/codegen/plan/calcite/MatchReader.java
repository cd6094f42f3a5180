package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.node.PlanNode;
import org.apache.calcite.rel.logical.LogicalMatch;

/** Turns Calcite's MATCH_RECOGNIZE into our plan node. */
final class MatchReader {
  private final SqlSpan span;

  MatchReader(SqlSpan span) {
    this.span = span;
  }

  PlanNode read(LogicalMatch match) {
    throw Diagnostic.unsupported(span, match.getRelTypeName()).exception();
  }
}
