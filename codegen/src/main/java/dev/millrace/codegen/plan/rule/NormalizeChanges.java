package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.node.AssignWatermark;
import dev.millrace.codegen.plan.node.Normalize;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.ChangelogMode;
import java.util.List;

/** Puts a {@link Normalize} over each table whose changes can't be taken as they come. */
final class NormalizeChanges {
  private final PlanOptions options;

  NormalizeChanges(PlanOptions options) {
    this.options = options;
  }

  PlanNode apply(PlanNode node) {
    if (node instanceof Scan scan) {
      return needsIt(scan) ? normalize(scan, scan, scan.columns()) : scan;
    } else if (node instanceof AssignWatermark assign && !options.batch()) {
      // Watermarks are made in the source, so they come first.
      WatermarkedTable table = new WatermarkedTable(assign);
      return needsIt(table.scan()) ? normalize(assign, table.scan(), table.columns()) : assign;
    }
    return node.withInputs(node.inputs().stream().map(this::apply).toList());
  }

  private boolean needsIt(Scan scan) {
    ChangelogMode given = Connectors.sourceMode(scan.table(), scan.span());
    return given == ChangelogMode.UPSERT
        || (given == ChangelogMode.RETRACT && (options.batch() || options.changesRepeat()));
  }

  private PlanNode normalize(PlanNode input, Scan scan, List<Integer> columns) {
    TableInfo table = scan.table();
    boolean exact =
        !options.changesRepeat()
            && Connectors.sourceMode(table, scan.span()) == ChangelogMode.RETRACT;
    if (table.primaryKey().isEmpty() && !exact) {
      throw Diagnostic.error(ErrorCode.INVALID_TABLE, scan.span())
          .message(
              "the changes of `%s` may repeat or lack the old row, so it needs a key", table.name())
          .fix("declare its PRIMARY KEY (...) NOT ENFORCED")
          .exception();
    }
    return new Normalize(
        input,
        table.name(),
        table.primaryKey().stream().map(columns::indexOf).toList(),
        scan.span());
  }
}
