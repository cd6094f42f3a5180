package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.node.AssignWatermark;
import dev.millrace.codegen.plan.node.Calc;
import dev.millrace.codegen.plan.node.Scan;
import java.util.List;

/** A scan, its computed columns and its watermark, which all run in the source. */
record WatermarkedTable(AssignWatermark node) {
  Scan scan() {
    return (Scan) (node.input() instanceof Calc calc ? calc.input() : node.input());
  }

  /** For each of the node's columns, the table's column that it is, or -1 if it is computed. */
  List<Integer> columns() {
    List<Integer> read = scan().columns();
    return node.input() instanceof Calc calc
        ? calc.projections().stream()
            .map(expr -> expr instanceof Expr.Ref ref ? read.get(ref.index()) : -1)
            .toList()
        : read;
  }
}
