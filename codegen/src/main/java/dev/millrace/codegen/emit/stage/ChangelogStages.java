package dev.millrace.codegen.emit.stage;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.emit.Emission;
import dev.millrace.codegen.emit.connector.Connectors;
import dev.millrace.codegen.plan.node.Normalize;
import dev.millrace.codegen.plan.node.Scan;
import dev.millrace.codegen.plan.node.Write;
import dev.millrace.codegen.plan.trait.SinkContract;
import dev.millrace.runtime.calc.RequireValues;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** Wires the nodes where changes enter and leave a job. */
public final class ChangelogStages {
  private ChangelogStages() {}

  public static CodeBlock scan(Scan scan, Emission to) {
    return to.stages()
        .add("source", Connectors.source(to.unit(), scan), scan.table(), scan.columns());
  }

  public static CodeBlock normalize(Normalize normalize, Emission to) {
    throw Diagnostic.unsupported(normalize.span(), "an upsert source").exception();
  }

  public static CodeBlock write(Write write, Emission to) {
    TableInfo table = write.table();
    CodeBlock input = to.flow(write.input(), SinkContract.inputMode(write, to.traits()));
    List<SqlType> types = write.input().types();
    List<Integer> required =
        IntStream.range(0, types.size())
            .filter(i -> types.get(i).nullable() && !table.physical().get(i).type().nullable())
            .boxed()
            .toList();
    if (!required.isEmpty()) {
      input =
          to.stages()
              .transform(
                  input, new RequireValues(table.name(), Field.names(table.physical()), required));
    }
    to.stages().sink(input, Connectors.sink(to.unit(), write), table);
    return input;
  }
}
