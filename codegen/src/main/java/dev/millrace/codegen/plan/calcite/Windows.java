package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.typing.Calls;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Calendar;
import dev.millrace.runtime.window.WindowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Lowers window table functions and group windows to {@link WindowBound}s. */
final class Windows {
  private static final Pattern BOUND =
      Pattern.compile("(TUMBLE|HOP|SESSION)_(START|END|ROWTIME|PROCTIME)");

  /** More than the years 0 to 9999 hold, and few enough that no bound overflows. */
  private static final long MOST_DAYS = 4_000_000;

  private final Operators operators;

  Windows(Operators operators) {
    this.operators = operators;
  }

  /** The names of a table function's parameters. OFFSET may be left out. */
  static List<String> parameters(WindowShape.Kind kind) {
    return switch (kind) {
      case TUMBLE -> List.of("DATA", "TIMECOL", "SIZE", "OFFSET");
      case HOP -> List.of("DATA", "TIMECOL", "SLIDE", "SIZE", "OFFSET");
      case CUMULATE -> List.of("DATA", "TIMECOL", "STEP", "SIZE", "OFFSET");
      case SESSION -> List.of("DATA", "TIMECOL", "GAP");
    };
  }

  /** Whether this is the name of a function such as TUMBLE_START. */
  static boolean isBound(String name) {
    return BOUND.matcher(name).matches();
  }

  /** TUMBLE_START and its kin. Calcite finds the equal call among the group's keys. */
  SqlNode bound(String name, SqlCall call, List<SqlNode> loweredOperands) {
    String suffix = name.substring(name.indexOf('_') + 1);
    WindowShape.Kind kind = WindowShape.Kind.valueOf(name.substring(0, name.indexOf('_')));
    if (suffix.equals("PROCTIME")) {
      // The window's end is an operand only so that it is checked against the GROUP BY.
      return operators.custom(
          "WINDOW PROCTIME",
          (end, span) -> Calls.of(suffix, List.of(), span),
          call.getParserPosition(),
          List.of(groupKeys(kind, call, loweredOperands).get(WindowBound.Part.END.ordinal())));
    }
    WindowBound.Part part =
        suffix.equals("ROWTIME") ? WindowBound.Part.TIME : WindowBound.Part.valueOf(suffix);
    return groupKeys(kind, call, loweredOperands).get(part.ordinal());
  }

  /** The start, end and time that {@code GROUP BY TUMBLE(time, size)} groups by. */
  List<SqlNode> groupKeys(WindowShape.Kind kind, SqlCall call, List<SqlNode> loweredOperands) {
    List<SqlNode> lengths = loweredOperands.stream().skip(1).toList();
    return bounds(shape(kind, lengths, call), false, call, loweredOperands.subList(0, 1));
  }

  /** The three columns that a table function adds to its table. */
  List<SqlNode> bounds(
      WindowShape shape, boolean tableFunction, SqlCall call, List<SqlNode> operands) {
    List<SqlNode> bounds = new ArrayList<>();
    for (WindowBound.Part part : WindowBound.Part.values()) {
      WindowBound.Key key = new WindowBound.Key(shape, part, tableFunction);
      bounds.add(operators.windowBound(key, call.getParserPosition(), operands));
    }
    return bounds;
  }

  /** Reads the lowered arguments that follow the time column. */
  WindowShape shape(WindowShape.Kind kind, List<SqlNode> lengths, SqlCall call) {
    List<String> names = parameters(kind).stream().skip(2).toList();
    int required = names.size() - (names.contains("OFFSET") ? 1 : 0);
    if (lengths.size() < required || lengths.size() > names.size()) {
      throw Diagnostic.error(ErrorCode.INVALID_WINDOW, span(call))
          .message("%s needs %s after the time column", kind, names.subList(0, required))
          .fix("give each as an interval, such as INTERVAL '10' MINUTE")
          .exception();
    }
    long step = positive(lengths.get(0), names.get(0));
    long size = positive(lengths.get(required - 1), names.get(required - 1));
    if (kind == WindowShape.Kind.CUMULATE && size % step != 0) {
      throw Diagnostic.error(ErrorCode.INVALID_WINDOW, span(call))
          .message("the SIZE of CUMULATE must be a multiple of its STEP")
          .exception();
    }
    long offset = lengths.size() > required ? length(lengths.get(required), "OFFSET") : 0;
    return new WindowShape(kind, size, step, offset);
  }

  SqlException outsideGroupBy(SqlCall call) {
    String kind = call.getKind().name();
    return Diagnostic.error(ErrorCode.INVALID_WINDOW, span(call))
        .message("%s can stand only in FROM or GROUP BY", kind)
        .fix("select %s_START or %s_END with the same arguments", kind, kind)
        .exception();
  }

  private long positive(SqlNode interval, String name) {
    long micros = length(interval, name);
    if (micros <= 0) {
      throw Diagnostic.error(ErrorCode.INVALID_WINDOW, span(interval))
          .message("a window's %s must be more than zero", name)
          .exception();
    }
    return micros;
  }

  private long length(SqlNode interval, String name) {
    if (RowExpressions.bindIfClosed(interval).orElse(null) instanceof Expr.Literal literal
        && literal.type().kind() == TypeKind.INTERVAL_TIME
        && literal.value() instanceof Long micros
        && micros % 1000 == 0) {
      if (Math.abs(micros) > MOST_DAYS * Calendar.MICROS_PER_DAY) {
        throw Diagnostic.error(ErrorCode.INVALID_WINDOW, span(interval))
            .message("a window's %s can be at most %s days", name, MOST_DAYS)
            .exception();
      }
      return micros;
    }
    throw Diagnostic.error(ErrorCode.INVALID_WINDOW, span(interval))
        .message("a window's %s must be a constant interval of whole milliseconds", name)
        .fix("write it in days, hours, minutes or seconds, such as INTERVAL '10' MINUTE")
        .exception();
  }

  private SqlSpan span(SqlNode node) {
    return operators.source().span(node);
  }
}
