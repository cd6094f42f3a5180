package dev.millrace.codegen.parse;

import dev.millrace.codegen.diagnostic.SqlSpan;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The text that was parsed. Turns Calcite's lines and columns in it into spans of the script. */
public final class SourceText {
  private final SqlSpan whole;
  private final int[] lineStarts;

  SourceText(SqlSpan whole) {
    this.whole = whole;
    this.lineStarts =
        IntStream.rangeClosed(whole.start(), whole.end())
            .filter(i -> i == whole.start() || SqlSpan.endsLine(whole.script(), i - 1))
            .toArray();
  }

  public SqlSpan whole() {
    return whole;
  }

  public SqlSpan span(SqlNode node) {
    return span(node.getParserPosition());
  }

  public SqlSpan span(SqlParserPos position) {
    return span(
        position.getLineNum(),
        position.getColumnNum(),
        position.getEndLineNum(),
        position.getEndColumnNum());
  }

  /** Counts from 1 and includes the end, as Calcite does. No position means the whole text. */
  public SqlSpan span(int line, int column, int endLine, int endColumn) {
    if (line < 1 || endLine < line || endLine > lineStarts.length) {
      return whole;
    }
    int start = Math.min(lineStarts[line - 1] + Math.max(column - 1, 0), whole.end());
    int end = Math.min(lineStarts[endLine - 1] + endColumn, whole.end());
    return whole.range(start, Math.max(start, end));
  }
}
