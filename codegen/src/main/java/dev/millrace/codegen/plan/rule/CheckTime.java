package dev.millrace.codegen.plan.rule;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.WindowAggregate;
import dev.millrace.codegen.plan.node.WindowAssign;
import dev.millrace.codegen.plan.trait.TraitAnalysis;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.window.WindowShape;

/** Refuses what needs an end of the input, or a time attribute, and has none. */
final class CheckTime implements Rule {
  private final TraitAnalysis traits;
  private final PlanOptions options;

  CheckTime(TraitAnalysis traits, PlanOptions options) {
    this.traits = traits;
    this.options = options;
  }

  @Override
  public PlanNode rewrite(PlanNode node) {
    if (options.batch()) {
      if (node instanceof Scan scan) {
        requireBounded(scan);
      }
    } else if (node instanceof WindowAssign window) {
      requireEventTime(window, window.shape(), window.timeColumn());
    } else if (node instanceof WindowAggregate window) {
      requireEventTime(window, window.shape(), window.timeColumn());
    } else if (node instanceof Sort sort) {
      refuse(sort);
    }
    return node;
  }

  private static void requireBounded(Scan scan) {
    TableInfo table = scan.table();
    if (!table.options().isEmpty() && !Connectors.isBounded(table, scan.span())) {
      throw Diagnostic.error(ErrorCode.UNBOUNDED_IN_BATCH, scan.span())
          .message("the table `%s` never ends, so batch mode would give no result", table.name())
          .fix("bound the table with its connector's options, or use streaming mode")
          .exception();
    }
  }

  private void requireEventTime(PlanNode window, WindowShape shape, int column) {
    PlanNode input = window.inputs().get(0);
    if (traits.of(input).processingTimes().contains(column)) {
      throw Diagnostic.unsupported(window.span(), "a window in processing time").exception();
    } else if (!traits.of(input).eventTimes().contains(column)) {
      String name = input.fields().get(column).name();
      throw Diagnostic.error(ErrorCode.NOT_A_TIME_ATTRIBUTE, window.span())
          .message("%s needs a time attribute, but `%s` has no watermark", shape.kind(), name)
          .fix("declare WATERMARK FOR `%s` on its table, and select the column unchanged", name)
          .exception();
    }
  }

  private void refuse(Sort sort) {
    if (sort.order().isEmpty()) {
      throw Diagnostic.unsupported(sort.span(), "OFFSET without LIMIT on a stream").exception();
    }
    SortKey first = sort.order().get(0);
    if (!first.descending() && traits.of(sort.input()).isTimeAttribute(first.column())) {
      throw Diagnostic.unsupported(sort.span(), "ORDER BY a time attribute on a stream")
          .exception();
    }
    throw Diagnostic.error(ErrorCode.SORT_ON_A_STREAM, sort.span())
        .message(
            "a stream has no last row, so it can't be sorted by `%s`",
            sort.fields().get(first.column()).name())
        .fix("add a LIMIT to keep the top rows up to date, or use batch mode")
        .exception();
  }
}
