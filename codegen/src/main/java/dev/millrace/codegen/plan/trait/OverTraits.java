package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Over;

/** The traits of functions over an OVER window. */
final class OverTraits {
  private OverTraits() {}

  static Traits over(Over over, TraitAnalysis analysis) {
    return analysis.of(over.input());
  }
}
