package dev.millrace.codegen.plan.typing;

import static java.util.stream.Collectors.joining;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.util.List;

/** A call whose type is being worked out: what is called, on what, and where. */
record Arguments(String name, List<Expr> values, SqlSpan span) {
  int count() {
    return values.size();
  }

  Expr get(int index) {
    return values.get(index);
  }

  SqlType type(int index) {
    return get(index).type();
  }

  TypeKind kind(int index) {
    return type(index).kind();
  }

  List<SqlType> types() {
    return values.stream().map(Expr::type).toList();
  }

  void requireCount(int least, int most) {
    if (count() < least || count() > most) {
      throw mismatch("give it " + (least == most ? least : least + " to " + most) + " argument(s)");
    }
  }

  SqlException mismatch(String fix) {
    String given =
        types().stream().map(t -> t.withNullable(true).toString()).collect(joining(", "));
    return Diagnostic.error(ErrorCode.INVALID_ARGUMENTS, span)
        .message("`%s` cannot be applied to (%s)", name, given)
        .fix("%s", fix)
        .exception();
  }
}
