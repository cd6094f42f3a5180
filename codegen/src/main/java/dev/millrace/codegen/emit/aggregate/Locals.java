package dev.millrace.codegen.emit.aggregate;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.runtime.batch.Column;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The locals that hold columns and their arrays, so that a loop looks them up once. Statements name
 * them freely, and a method declares those that its statements name.
 */
final class Locals {
  private static final Pattern NAME = Pattern.compile("\\b(inWords|inNulls|outWords|out)(\\d+)\\b");

  private Locals() {}

  static String inputWords(int column) {
    return "inWords" + column;
  }

  static String inputIsNull(int column) {
    return "inNulls" + column + " != null && inNulls" + column + "[row]";
  }

  static String output(int column) {
    return "out" + column;
  }

  static String outputWords(int column) {
    return "outWords" + column;
  }

  static CodeBlock declare(CodeBlock statements) {
    CodeBlock.Builder declarations = CodeBlock.builder();
    Set<String> declared = new HashSet<>();
    for (Matcher name = NAME.matcher(statements.toString()); name.find(); ) {
      if (declared.add(name.group())) {
        declarations.addStatement(declaration(name.group(1), name.group(2)));
      }
    }
    return declarations.build();
  }

  private static CodeBlock declaration(String stem, String column) {
    return switch (stem) {
      case "inWords" -> CodeBlock.of("long[] inWords$1L = in[$1L].words", column);
      case "inNulls" ->
          CodeBlock.of("boolean[] inNulls$1L = in[$1L].hasNulls ? in[$1L].nulls : null", column);
      case "outWords" -> CodeBlock.of("long[] outWords$1L = out[$1L].words", column);
      default -> CodeBlock.of("$1T out$2L = out[$2L]", Column.class, column);
    };
  }
}
