package dev.millrace.codegen.binding;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.millrace.runtime.engine.JavaValues;
import dev.millrace.runtime.type.SqlType;
import java.util.Locale;

/**
 * A record's component or a method's parameter.
 *
 * @param declared its type as written, which may be boxed
 */
public record Variable(String name, TypeName declared, JavaType javaType, SqlType sqlType) {
  /** {@code userId} is {@code user_id}, and {@code httpURLPath} is {@code http_url_path}. */
  public String columnName() {
    return name.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_")
        .toLowerCase(Locale.ROOT);
  }

  /** Statements that store the value of an expression. {@code label} names it if it is null. */
  CodeBlock write(CodeBlock column, CodeBlock row, CodeBlock value, String label) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (sqlType.nullable()) {
      code.beginControlFlow("if ($L == null)", value)
          .addStatement("$L.setNull($L)", column, row)
          .nextControlFlow("else")
          .addStatement(javaType.write(column, row, value))
          .endControlFlow();
    } else if (declared.isPrimitive()) {
      code.addStatement(javaType.write(column, row, value));
    } else {
      code.addStatement(
          javaType.write(
              column, row, CodeBlock.of("$T.required($L, $S)", JavaValues.class, value, label)));
    }
    return code.build();
  }

  /** An expression for the value at a row of a column. */
  CodeBlock read(CodeBlock column, CodeBlock row) {
    CodeBlock value = javaType.read(column, row);
    return sqlType.nullable()
        ? CodeBlock.of("$L.isNull($L) ? null : $L", column, row, value)
        : value;
  }
}
