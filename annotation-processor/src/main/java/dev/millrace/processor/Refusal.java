package dev.millrace.processor;

import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlSpan;
import javax.lang.model.element.Element;

/** A declaration that cannot be compiled, and the element to report it on. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Element element;

  Refusal(Element element, Diagnostic diagnostic) {
    super(diagnostic.render());
    this.element = element;
  }

  Refusal(Element element, String message, String fix) {
    this(
        element,
        Diagnostic.error(ErrorCode.INVALID_DECLARATION, SqlSpan.NONE)
            .message("%s", message)
            .fix("%s", fix));
  }

  Element element() {
    return element;
  }
}
