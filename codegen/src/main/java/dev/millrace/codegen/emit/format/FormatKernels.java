package dev.millrace.codegen.emit.format;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.emit.Unit;
import dev.millrace.runtime.connector.spec.Format;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Generates the kernels of the formats that have them. */
public final class FormatKernels {
  private FormatKernels() {}

  public static CodeBlock decoder(Unit unit, @Nullable Format format, Projection projection) {
    return CodeBlock.of("null");
  }

  public static CodeBlock encoder(Unit unit, @Nullable Format format, List<Field> fields) {
    return CodeBlock.of("null");
  }
}
