package dev.millrace.codegen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.runtime.function.CastText;
import dev.millrace.runtime.function.Casts;
import dev.millrace.runtime.text.BooleanText;
import dev.millrace.runtime.text.DecimalText;
import dev.millrace.runtime.text.FloatText;
import dev.millrace.runtime.text.TimeParser;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Wide;

/** Writes the casts to and from strings and binaries. */
final class TextConversions {
  private TextConversions() {}

  /** Whether a CAST may have to cut or pad. */
  static boolean needsFitting(SqlType from, SqlType to) {
    boolean fixed = to.kind() == TypeKind.CHAR || to.kind() == TypeKind.BINARY;
    return fixed
        ? from.kind() != to.kind() || from.precision() != to.precision()
        : from.precision() > to.precision();
  }

  static Value print(Body body, Value value, SqlType to, boolean written) {
    SqlType from = value.type();
    KernelClass kernel = body.kernel;
    Value text = value;
    if (from.kind().isBinary() && to.kind().isString()) {
      String out = kernel.object(SliceBuilder.class);
      text =
          body.define(
              SqlType.STRING, value.isNull(), "$T.decode($L, $L)", Casts.class, value.code(), out);
    } else if (from.kind().isString() && to.kind().isBinary()) {
      text = value.as(SqlType.BYTES);
    } else if (!from.kind().isString() && !from.kind().isBinary()) {
      text =
          body.define(
              SqlType.STRING,
              value.isNull(),
              "$L.of($L, $L)",
              kernel.object(CastText.class),
              from.layout() == Layout.WORD ? value.word() : value.code(),
              kernel.literal(from));
    }
    if (!written || !needsFitting(text.type(), to)) {
      return text.as(to);
    }
    return body.define(
        to,
        text.isNull(),
        "$T.fit($L, $L, $L)",
        Casts.class,
        text.code(),
        kernel.literal(to),
        kernel.object(SliceBuilder.class));
  }

  static Value parse(Body body, Value text, SqlType to) {
    if (to.kind().isInteger()) {
      CodeBlock type = body.kernel.literal(to);
      return body.define(
          to, text.isNull(), "$T.parseInteger($L, $L)", Casts.class, text.code(), type);
    } else if (to.kind() == TypeKind.DATE) {
      return body.define(to, text.isNull(), "$T.parseDate($L)", Casts.class, text.code());
    }
    boolean wide = to.layout() == Layout.WIDE;
    CodeBlock parser =
        switch (to.kind()) {
          case BOOLEAN -> CodeBlock.of("$T.parse", BooleanText.class);
          case FLOAT -> CodeBlock.of("$T.parseFloat", FloatText.class);
          case DOUBLE -> CodeBlock.of("$T.parseDouble", FloatText.class);
          case DECIMAL -> CodeBlock.of("$T.parse", DecimalText.class);
          case TIME -> CodeBlock.of("$T.parseTime", TimeParser.class);
          case TIMESTAMP -> CodeBlock.of("$T.parseTimestamp", TimeParser.class);
          default -> CodeBlock.of("$T.parseInstant", TimeParser.class);
        };
    String details =
        switch (to.kind()) {
          case DECIMAL -> ", " + to.precision() + ", " + to.scale();
          case TIME, TIMESTAMP -> ", " + to.precision();
          case TIMESTAMP_LTZ -> ", " + to.precision() + ", " + KernelClass.CONTEXT + ".zone()";
          default -> "";
        };
    return body.define(
        to,
        text.isNull(),
        "$1L$2L($3L.bytes, $3L.offset, $3L.end()$4L$5L)",
        parser,
        wide ? "Wide" : "",
        text.code(),
        details,
        wide ? ", " + body.kernel.object(Wide.class) : "");
  }
}
