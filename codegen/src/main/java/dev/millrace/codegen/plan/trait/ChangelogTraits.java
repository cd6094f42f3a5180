package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.plan.node.Normalize;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.runtime.type.ChangelogMode;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The traits of the nodes where changes enter a job. */
final class ChangelogTraits {
  private ChangelogTraits() {}

  static Traits scan(Scan scan) {
    boolean updates = Connectors.sourceMode(scan.table(), scan.span()) != ChangelogMode.APPEND;
    List<Integer> key = scan.table().primaryKey();
    return new Traits(
            updates ? scan : null, key.isEmpty() ? Set.of() : Set.of(Set.copyOf(key)), Map.of())
        .select(scan.columns());
  }

  static Traits normalize(Normalize normalize, TraitAnalysis analysis) {
    Traits input = analysis.of(normalize.input());
    return analysis.options().batch() ? input.withUpdateCause(null) : input;
  }
}
