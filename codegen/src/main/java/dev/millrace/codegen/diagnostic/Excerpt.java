package dev.millrace.codegen.diagnostic;

/** Draws the first line of a span with carets under it. */
final class Excerpt {
  /** Characters kept on either side of the span's start, for scripts that are one long line. */
  private static final int REACH = 100;

  private static final String CUT = "...";

  private Excerpt() {}

  static String of(SqlSpan span) {
    if (span.isNone()) {
      return "";
    }
    String script = Secrets.redact(span.script());
    int lineStart = span.lineStart();
    while (lineStart < span.start() && Character.isWhitespace(script.charAt(lineStart))) {
      lineStart++;
    }
    int lineEnd = span.start();
    while (lineEnd < script.length() && "\r\n".indexOf(script.charAt(lineEnd)) < 0) {
      lineEnd++;
    }
    int from = Math.max(lineStart, span.start() - REACH);
    int to = Math.min(lineEnd, span.start() + REACH);
    String before = (from > lineStart ? CUT : "") + script.substring(from, span.start());
    String rest = script.substring(span.start(), to) + (to < lineEnd ? CUT : "");
    int carets = Math.max(1, script.codePointCount(span.start(), Math.min(span.end(), to)));
    return "  "
        + (before + rest).replace('\t', ' ')
        + "\n  "
        + " ".repeat(before.codePointCount(0, before.length()))
        + "^".repeat(carets);
  }
}
