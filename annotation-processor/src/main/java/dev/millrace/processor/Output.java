package dev.millrace.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.emit.JavaText;
import dev.millrace.query.Query;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Supplier;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic.Kind;

/** Where the processor's errors and files go. */
final class Output {
  private final ProcessingEnvironment environment;

  Output(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  /** Does the work for an element; or else reports why it can't, so that other work goes on. */
  <T> Optional<T> attempt(Element element, Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Refusal refusal) {
      report(refusal);
    } catch (SqlException refusal) {
      refusal.diagnostics().forEach(diagnostic -> report(element, diagnostic));
    }
    return Optional.empty();
  }

  void report(Refusal refusal) {
    environment
        .getMessager()
        .printMessage(Kind.ERROR, String.valueOf(refusal.getMessage()), refusal.element());
  }

  /** What has a position in a query is shown at the query's text, and the rest at the element. */
  void report(Element element, Diagnostic diagnostic) {
    Kind kind = diagnostic.isError() ? Kind.ERROR : Kind.WARNING;
    Optional<AnnotationMirror> query = Annotations.mirror(element, Query.class);
    if (query.isPresent() && !diagnostic.span().isNone()) {
      AnnotationValue sql = Annotations.value(query.get(), "value").orElseThrow();
      environment.getMessager().printMessage(kind, diagnostic.render(), element, query.get(), sql);
    } else {
      environment.getMessager().printMessage(kind, diagnostic.render(), element);
    }
  }

  /** Each file has one originating element, as Gradle asks of an isolating processor. */
  void write(JavaFile file, Element origin) {
    String name = ClassName.get(file.packageName(), file.typeSpec().name()).canonicalName();
    try (Writer source = environment.getFiler().createSourceFile(name, origin).openWriter()) {
      source.write(JavaText.of(file));
    } catch (IOException failure) {
      environment
          .getMessager()
          .printMessage(Kind.ERROR, "cannot write " + name + ": " + failure.getMessage(), origin);
    }
  }
}
