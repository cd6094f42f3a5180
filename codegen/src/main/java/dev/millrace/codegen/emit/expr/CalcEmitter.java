package dev.millrace.codegen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.emit.Unit;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the kernel that filters and projects a batch. */
public final class CalcEmitter {
  private CalcEmitter() {}

  /** An expression whose value is a {@code Transform}. */
  public static CodeBlock transform(
      Unit unit, List<SqlType> input, @Nullable Expr condition, List<Expr> projections) {
    throw Diagnostic.unsupported(SqlSpan.NONE, "an expression").exception();
  }
}
