package dev.millrace.codegen.emit.format;

import static dev.millrace.codegen.emit.format.FormatKernels.FIELDS_PER_METHOD;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.codegen.emit.Unit;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.format.EncodeKernel;
import dev.millrace.runtime.format.RecordWriter;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.TypeKind;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes an {@link EncodeKernel}. The two writers name their methods alike. */
final class EncoderEmitter {
  private EncoderEmitter() {}

  static CodeBlock emit(Unit unit, String stem, Class<?> writer, List<Field> fields) {
    ClassName name = unit.nestedName(stem);
    TypeSpec.Builder type = TypeSpec.classBuilder(name).addSuperinterface(EncodeKernel.class);
    MethodSpec.Builder encode =
        MethodSpec.methodBuilder("encode")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .addParameter(RecordWriter.class, "writer")
            .addParameter(Column[].class, "columns")
            .addParameter(int.class, "rows")
            .addStatement("$T out = ($T) writer", writer, writer)
            .beginControlFlow("for (int row = 0; row < rows; row++)")
            .addStatement("out.begin()");
    for (int first = 0; first < fields.size(); first += FIELDS_PER_METHOD) {
      MethodSpec.Builder group =
          MethodSpec.methodBuilder("writeFrom" + first)
              .addModifiers(Modifier.STATIC)
              .addParameter(writer, "out")
              .addParameter(Column[].class, "columns")
              .addParameter(int.class, "row");
      for (int i = first; i < Math.min(fields.size(), first + FIELDS_PER_METHOD); i++) {
        group.addStatement(
            "out.$L($L, columns[$L], row)", method(fields.get(i).type().kind()), i, i);
      }
      type.addMethod(group.build());
      encode.addStatement("writeFrom$L(out, columns, row)", first);
    }
    return unit.nest(
        name, type.addMethod(encode.addStatement("out.end(row)").endControlFlow().build()));
  }

  private static String method(TypeKind kind) {
    if (kind.isInteger()) {
      return "integer";
    }
    return kind.isString() ? "string" : "value";
  }
}
