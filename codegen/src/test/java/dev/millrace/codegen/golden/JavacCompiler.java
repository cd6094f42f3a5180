package dev.millrace.codegen.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.codegen.emit.SourceCompiler;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles generated source in memory, as the strictest of users' builds would. */
public final class JavacCompiler implements SourceCompiler {
  // -path judges the class path's entries, not the source.
  private static final List<String> OPTIONS = List.of("-Xlint:all,-path", "-Werror", "-proc:none");

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();

  // Kept between compilations, because indexing the class path costs more than compiling a job.
  private final JavaFileManager classPath = javac.getStandardFileManager(null, null, UTF_8);

  @Override
  public synchronized Class<?> compile(String className, String source) {
    var classes = new CompiledClasses();
    var messages = new StringWriter();
    List<JavaFileObject> sources = List.of(sourceFile(className, source));
    if (!javac.getTask(messages, writingTo(classes), null, OPTIONS, null, sources).call()) {
      throw new AssertionError("javac refuses generated code:\n" + messages + "\n" + source);
    }
    try {
      return classes.loadClass(className);
    } catch (ClassNotFoundException absent) {
      throw new AssertionError("the source does not define " + className, absent);
    }
  }

  private static JavaFileObject sourceFile(String className, String source) {
    return new SimpleJavaFileObject(uri(className, Kind.SOURCE), Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source;
      }
    };
  }

  private JavaFileManager writingTo(CompiledClasses classes) {
    return new ForwardingJavaFileManager<>(classPath) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String className, Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(uri(className, kind), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.bytecode.computeIfAbsent(className, name -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static URI uri(String className, Kind kind) {
    return URI.create("memory:///" + className.replace('.', '/') + kind.extension);
  }

  private static final class CompiledClasses extends ClassLoader {
    final Map<String, ByteArrayOutputStream> bytecode = new HashMap<>();

    CompiledClasses() {
      super(JavacCompiler.class.getClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!bytecode.containsKey(name)) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = bytecode.get(name).toByteArray();
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
