package dev.millrace.codegen.session;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.connector.OneRowSource;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.connector.spec.ConnectorSink;
import dev.millrace.runtime.job.JobGraph;
import dev.millrace.runtime.job.JobPlan;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.List;
import java.util.Map;

/** A job whose result is some lines of text, so that they reach a listener as any rows do. */
record TextResult(String column, List<String> lines) implements JobPlan {
  @Override
  public void wire(JobGraph graph) {
    List<Field> fields = List.of(new Field(column, SqlType.STRING.notNull()));
    JobGraph.Flow oneRow =
        graph.source(new OneRowSource(), table("<values>", List.of()), List.of());
    JobGraph.Flow rows =
        graph.transform(
            oneRow, context -> input -> fill(context.pool(Field.types(fields)).take(), input));
    graph.sink(rows, new ConnectorSink(null), table(JobGraph.RESULT, fields));
  }

  private Batch fill(Batch output, Batch input) {
    output.size = input.size * lines.size();
    output.reserve(output.size);
    for (int row = 0; row < output.size; row++) {
      output.columns[0].setSlice(row, Slice.of(lines.get(row)));
    }
    for (int i = 0; i < input.marks.count; i++) {
      output.marks.add(input.marks.rows[i] * lines.size(), input.marks.times[i]);
    }
    return output;
  }

  private static TableInfo table(String name, List<Field> fields) {
    return new TableInfo(name, fields, List.of(), List.of(), List.of(), Map.of());
  }
}
