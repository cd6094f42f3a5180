package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Join;

/** The traits of joins. */
final class JoinTraits {
  private JoinTraits() {}

  static Traits join(Join join, TraitAnalysis analysis) {
    return Traits.PLAIN.withUpdateCause(
        analysis.updateCause(join, join.type().keepsLeft() || join.type().keepsRight()));
  }
}
