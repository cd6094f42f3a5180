package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Renumbering;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** A plan rewritten to give only some of its columns, and where each of those has gone. */
record Narrowed(PlanNode node, List<Integer> kept) implements Renumbering {
  static Narrowed of(PlanNode plan, BitSet columns) {
    List<Integer> kept = columns.stream().boxed().toList();
    return new Narrowed(DropUnusedColumns.keep(plan, kept), kept);
  }

  @Override
  public int index(int column) {
    return Collections.binarySearch(kept, column);
  }
}
