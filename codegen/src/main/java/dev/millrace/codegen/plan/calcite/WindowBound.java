package dev.millrace.codegen.plan.calcite;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.SourceText;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.window.WindowShape;
import java.util.List;

/**
 * The start, end or time of the window that a row falls in. Its operands are the time and then a
 * session's keys. Window table functions and group windows are both lowered to these, and the
 * projection that holds them becomes a {@code WindowAssign}.
 */
final class WindowBound extends ScalarOperator {
  /** In the order of a {@code WindowAssign}'s columns. */
  enum Part {
    START,
    END,
    TIME
  }

  /** All that tells one bound from another, apart from its operands. */
  record Key(WindowShape shape, Part part, boolean tableFunction) {}

  private final Key key;

  WindowBound(String uniqueName, Key key, SourceText source) {
    super(uniqueName, (arguments, span) -> typed(key, arguments, span), source);
    this.key = key;
  }

  Key key() {
    return key;
  }

  private static Expr typed(Key key, List<Expr> arguments, SqlSpan span) {
    SqlType time = arguments.get(0).type();
    if (!time.kind().isTimestamp()) {
      throw Diagnostic.error(ErrorCode.NOT_A_TIME_ATTRIBUTE, span)
          .message("%s needs a timestamp, not %s", key.shape().kind(), time.withNullable(true))
          .fix("add a computed column of type TIMESTAMP(3) to the table, with a WATERMARK")
          .exception();
    }
    TypeKind kind = key.part() == Part.TIME ? time.kind() : TypeKind.TIMESTAMP;
    return new Expr.Ref(0, SqlType.of(kind, 3).notNull());
  }
}
