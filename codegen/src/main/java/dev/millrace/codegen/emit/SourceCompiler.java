package dev.millrace.codegen.emit;

/** Turns generated source into a loaded class. */
public interface SourceCompiler {
  Class<?> compile(String className, String source);
}
