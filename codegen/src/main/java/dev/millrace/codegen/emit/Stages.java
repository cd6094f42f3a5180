package dev.millrace.codegen.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.millrace.codegen.diagnostic.Secrets;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.job.JobGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * The calls on a {@link JobGraph} that wire a job, each in a method of its own to keep it small.
 */
public final class Stages {
  final Unit unit;
  private final boolean hidesSecrets;
  private final List<CodeBlock> statements = new ArrayList<>();

  /** With {@code hidesSecrets}, the code is fit to be shown, but not to be run. */
  Stages(Unit unit, boolean hidesSecrets) {
    this.hidesSecrets = hidesSecrets;
    this.unit = unit;
  }

  /** Calls a method of the graph, and returns an expression for the flow that it gives. */
  public CodeBlock add(String method, Object... arguments) {
    CodeBlock flow = CodeBlock.of("flows[$L]", statements.size());
    addStatement(method, CodeBlock.of("$L = $L", flow, call(method, arguments)));
    return flow;
  }

  public CodeBlock transform(CodeBlock input, Object transform) {
    return add("transform", input, transform);
  }

  public void sink(CodeBlock input, CodeBlock connector, TableInfo table) {
    addStatement("sink", call("sink", input, connector, table));
  }

  MethodSpec wireMethod() {
    return MethodSpec.methodBuilder("wire")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .addParameter(JobGraph.class, "graph")
        .addStatement("$1T[] flows = new $1T[$2L]", JobGraph.Flow.class, statements.size())
        .addCode(CodeBlock.join(statements, ""))
        .build();
  }

  private CodeBlock call(String method, Object... arguments) {
    return CodeBlock.of(
        "graph.$L($>$>\n$L$<$<)",
        method,
        Arrays.stream(arguments)
            .map(this::shown)
            .map(unit::literal)
            .collect(CodeBlock.joining(",\n")));
  }

  private Object shown(Object argument) {
    return hidesSecrets && argument instanceof TableInfo table
        ? table.withOptions(Secrets.redact(table.options()))
        : argument;
  }

  private void addStatement(String stem, CodeBlock statement) {
    String name = unit.numbered(stem);
    unit.type()
        .addMethod(
            MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(JobGraph.class, "graph")
                .addParameter(JobGraph.Flow[].class, "flows")
                .addCode("$L;\n", statement)
                .build());
    statements.add(CodeBlock.of("$L(graph, flows);\n", name));
  }
}
