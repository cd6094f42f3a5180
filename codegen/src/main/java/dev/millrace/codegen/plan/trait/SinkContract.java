package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.plan.node.Aggregate;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.codegen.plan.node.Write;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.ChangelogMode;

/** Matches a query's changes with what its sink takes. */
public final class SinkContract {
  private SinkContract() {}

  /** The changes that the write's input must give. Refuses a sink that can't take them. */
  public static ChangelogMode inputMode(Write write, TraitAnalysis analysis) {
    TableInfo table = write.table();
    ChangelogMode taken = Connectors.sinkMode(table, write.span());
    Traits input = analysis.of(write.input());
    PlanNode cause = input.updateCause();
    if (cause == null) {
      return ChangelogMode.APPEND;
    } else if (taken == ChangelogMode.APPEND) {
      throw Diagnostic.error(ErrorCode.SINK_REFUSES_UPDATES, cause.span().or(write.span()))
          .message(
              "the table `%s` can only be appended to, but %s updates rows",
              table.name(), describe(cause))
          .fix("aggregate by a window, use batch mode, or write to a table that takes updates")
          .exception();
    } else if (!table.primaryKey().isEmpty() && !input.isUnique(table.primaryKey())) {
      throw Diagnostic.unsupported(
              write.span(),
              "updating `"
                  + table.name()
                  + "` from a query whose key is not that table's primary key")
          .exception();
    }
    return taken;
  }

  /** The clause behind a node, for messages. */
  public static String describe(PlanNode cause) {
    if (cause instanceof Scan scan) {
      return "the table `" + scan.table().name() + "`";
    } else if (cause instanceof Aggregate aggregate) {
      return aggregate.keys().isEmpty() ? "an aggregate" : "GROUP BY";
    }
    return "a Top-N or LIMIT";
  }
}
