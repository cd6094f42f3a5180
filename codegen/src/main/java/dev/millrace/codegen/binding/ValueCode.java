package dev.millrace.codegen.binding;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.runtime.engine.JavaValues;
import dev.millrace.runtime.engine.NestedValues;
import java.util.List;
import java.util.stream.IntStream;

/** The code that writes and reads one variable. Its depth keeps nested lambdas' names apart. */
record ValueCode(int depth) {
  static final ValueCode OUTERMOST = new ValueCode(0);
  private static final CodeBlock FIRST_ROW = CodeBlock.of("0");

  CodeBlock write(
      Variable variable, CodeBlock column, CodeBlock row, CodeBlock value, String label) {
    if (variable.sqlType().nullable()) {
      return CodeBlock.builder()
          .beginControlFlow("if ($L == null)", value)
          .add("$L.setNull($L);\n", column, row)
          .nextControlFlow("else")
          .add("$L;\n", put(variable, column, row, value, label))
          .endControlFlow()
          .build();
    }
    CodeBlock present =
        variable.declared().isPrimitive()
            ? value
            : CodeBlock.of("$T.required($L, $S)", JavaValues.class, value, label);
    return CodeBlock.of("$L;\n", put(variable, column, row, present, label));
  }

  CodeBlock read(Variable variable, CodeBlock column, CodeBlock row) {
    ValueCode inner = new ValueCode(depth + 1);
    CodeBlock value =
        switch (variable.javaType()) {
          case ENUM ->
              CodeBlock.of(
                  "$T.getEnum($L, $L, $T.class)",
                  JavaValues.class,
                  column,
                  row,
                  variable.declared());
          case RECORD -> call("getRecord", column, row, inner.recordReader(variable));
          case LIST -> call("getList", column, row, inner.partReaders(variable));
          case MAP -> call("getMap", column, row, inner.partReaders(variable));
          default -> variable.javaType().read(column, row);
        };
    return variable.sqlType().nullable()
        ? CodeBlock.of("$L.isNull($L) ? null : $L", column, row, value)
        : value;
  }

  private CodeBlock put(
      Variable variable, CodeBlock column, CodeBlock row, CodeBlock value, String label) {
    ValueCode inner = new ValueCode(depth + 1);
    return switch (variable.javaType()) {
      case RECORD -> call("putRecord", column, row, value, inner.recordWriter(variable, label));
      case LIST -> call("putList", column, row, value, inner.partWriters(variable, label));
      case MAP -> call("putMap", column, row, value, inner.partWriters(variable, label));
      default -> variable.javaType().write(column, row, value);
    };
  }

  private CodeBlock recordWriter(Variable record, String label) {
    CodeBlock.Builder code =
        CodeBlock.builder().add("($L, $L) -> {\n$>", local("fields"), local("value"));
    for (int i = 0; i < record.parts().size(); i++) {
      Variable part = record.parts().get(i);
      CodeBlock value = CodeBlock.of("$L.$N()", local("value"), part.name());
      code.add(write(part, field(i), FIRST_ROW, value, label + "." + part.name()));
    }
    return code.add("$<}").build();
  }

  private CodeBlock recordReader(Variable record) {
    CodeBlock arguments =
        IntStream.range(0, record.parts().size())
            .mapToObj(i -> read(record.parts().get(i), field(i), FIRST_ROW))
            .collect(CodeBlock.joining(",\n"));
    return CodeBlock.of("$L -> new $T(\n$L)", local("fields"), record.declared(), arguments);
  }

  private CodeBlock partWriters(Variable collection, String label) {
    CodeBlock column = local("column");
    CodeBlock row = local("row");
    CodeBlock value = local("value");
    return collection.parts().stream()
        .map(
            part ->
                CodeBlock.of(
                    "($L, $L, $L) -> {\n$>$L$<}",
                    column,
                    row,
                    value,
                    write(part, column, row, value, label)))
        .collect(CodeBlock.joining(", "));
  }

  private CodeBlock partReaders(Variable collection) {
    CodeBlock column = local("column");
    CodeBlock row = local("row");
    return collection.parts().stream()
        .map(part -> CodeBlock.of("($L, $L) -> $L", column, row, read(part, column, row)))
        .collect(CodeBlock.joining(",\n"));
  }

  private static CodeBlock call(String method, CodeBlock... arguments) {
    return CodeBlock.of(
        "$T.$N($L)", NestedValues.class, method, CodeBlock.join(List.of(arguments), ", "));
  }

  private CodeBlock field(int index) {
    return CodeBlock.of("$L[$L]", local("fields"), index);
  }

  /** The dollar sign keeps it apart from the names of a query's parameters. */
  private CodeBlock local(String name) {
    return CodeBlock.of("$L$$$L", name, depth);
  }
}
