package dev.millrace.codegen.emit.stage;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.emit.Emission;
import dev.millrace.codegen.plan.node.Sort;
import dev.millrace.codegen.plan.node.TopN;
import dev.millrace.runtime.rank.BestRow;
import dev.millrace.runtime.rank.FinalRanking;
import dev.millrace.runtime.rank.Ranking;
import dev.millrace.runtime.rank.TopRows;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.SortKey;

/** Wires Top-N and sorting. */
public final class RankStages {
  private RankStages() {}

  public static CodeBlock topN(TopN top, Emission to) {
    Emission.requireComparable(top.input(), top.columnsRead().stream().boxed().toList());
    Ranking ranking =
        new Ranking(
            top.input().types(),
            top.keys(),
            top.order(),
            top.first(),
            top.last(),
            top.withRank(),
            top.laterWinsTies());
    boolean inputUpdates = to.traits().of(top.input()).updates();
    if (to.options().batch()) {
      return to.operator(top, new FinalRanking(ranking));
    } else if (top.last() == 1 && !inputUpdates) {
      return to.operator(
          top,
          new BestRow(ranking, to.traits().of(top).updates() ? to.mode() : ChangelogMode.APPEND));
    }
    return to.operator(top, new TopRows(ranking, inputUpdates, to.mode()));
  }

  public static CodeBlock sort(Sort sort, Emission to) {
    if (sort.order().isEmpty()) {
      throw Diagnostic.unsupported(sort.span(), "OFFSET without LIMIT on a stream").exception();
    }
    SortKey first = sort.order().get(0);
    if (!first.descending() && to.traits().of(sort.input()).isTimeAttribute(first.column())) {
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
