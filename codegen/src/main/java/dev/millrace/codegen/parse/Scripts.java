package dev.millrace.codegen.parse;

import dev.millrace.codegen.diagnostic.SqlSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Cuts a script into statements. It never fails: a malformed statement is cut out like any other,
 * and refused when it is parsed, so that those after it can still run.
 */
public final class Scripts {
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final Pattern STATEMENT_SET =
      Pattern.compile(
          "(?:EXPLAIN\\s[\\w\\s,]{0,200}?)?(?:(?:EXECUTE|BEGIN)\\s+)?STATEMENT\\s+SET\\b",
          Pattern.CASE_INSENSITIVE);

  private final SqlSpan script;
  private final String text;
  private final int limit;
  private int position;

  private Scripts(SqlSpan script) {
    this.script = script;
    this.text = script.script();
    this.limit = script.end();
    this.position = script.start();
  }

  /** The statements, without their semicolons or the comments around them. */
  public static List<SqlSpan> split(SqlSpan script) {
    Scripts cutter = new Scripts(script);
    List<SqlSpan> statements = new ArrayList<>();
    while (cutter.position < cutter.limit) {
      SqlSpan statement = cutter.nextStatement();
      if (statement.length() > 0) {
        statements.add(statement);
      }
    }
    return statements;
  }

  /** A statement set is one statement, up to its END. */
  private SqlSpan nextStatement() {
    SqlSpan first = upToSemicolon();
    SqlSpan last = first;
    if (STATEMENT_SET.matcher(text).region(first.start(), first.end()).lookingAt()) {
      while (position < limit && !last.text().equalsIgnoreCase("END")) {
        last = upToSemicolon();
      }
    }
    return script.range(first.start(), last.end());
  }

  private SqlSpan upToSemicolon() {
    skipBlanks();
    int start = position;
    int end = start;
    while (position < limit && text.charAt(position) != ';') {
      skipText();
      end = position;
      skipBlanks();
    }
    position++;
    return script.range(start, end);
  }

  private void skipBlanks() {
    while (position < limit) {
      char c = text.charAt(position);
      if (Character.isWhitespace(c) || c == BYTE_ORDER_MARK) {
        position++;
      } else if (at("--") || (at("//") && !inUrl())) {
        position = endOfLine();
      } else if (at("/*") && !at("/*+") && find("*/", position + 2) < limit) {
        position = find("*/", position + 2) + 2;
      } else {
        return;
      }
    }
  }

  private void skipText() {
    char c = text.charAt(position);
    if (at("/*") && !at("/*+")) {
      // The comment is never closed. What follows was not meant to run, so it is part of the error.
      position = limit;
    } else if (c == '\'' || c == '`' || c == '"') {
      skipQuoted(c);
    } else {
      position++;
    }
  }

  /** A doubled quote needs no care: it reads as two quoted texts. An unclosed one is skipped. */
  private void skipQuoted(char quote) {
    int close = position + 1;
    boolean mayHoldLineBreaks = quote == '\'';
    while (close < limit
        && text.charAt(close) != quote
        && (mayHoldLineBreaks || !SqlSpan.endsLine(text, close))) {
      close++;
    }
    position = close < limit && text.charAt(close) == quote ? close + 1 : position + 1;
  }

  /** SET takes values without quotes. */
  private boolean inUrl() {
    return text.startsWith(":", position - 1) || text.startsWith(":/", position - 2);
  }

  private boolean at(String prefix) {
    return text.startsWith(prefix, position);
  }

  private int find(String sought, int from) {
    int found = text.indexOf(sought, from);
    return found < 0 ? limit : found;
  }

  private int endOfLine() {
    int end = position;
    while (end < limit && !SqlSpan.endsLine(text, end)) {
      end++;
    }
    return end;
  }
}
