package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.MillraceException;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.type.Field;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Shows a query's rows as a table, as they come. An updating query gets a column for the kind. */
final class TableSink implements Sink {
  private final PrintWriter out;
  private final TextTable table;
  private final CellText cells;
  private final int width;
  private final boolean updating;
  private boolean complete;

  TableSink(PrintStream out, List<Field> fields, boolean updating, ZoneId zone) {
    List<TextTable.Column> columns = new ArrayList<>();
    if (updating) {
      columns.add(new TextTable.Column("op", false));
    }
    for (Field field : fields) {
      columns.add(new TextTable.Column(field.name(), field.type().kind().isNumeric()));
    }
    this.out = new PrintWriter(out, false, UTF_8);
    this.table = new TextTable(this.out, columns);
    this.cells = new CellText(zone);
    this.width = fields.size();
    this.updating = updating;
  }

  @Override
  public void write(Batch batch) {
    for (int row = 0; row < batch.size; row++) {
      List<String> values = new ArrayList<>(width + 1);
      if (updating) {
        values.add(Kinds.symbol(batch.kinds[row]));
      }
      for (int i = 0; i < width; i++) {
        values.add(cells.of(batch.columns[i], row));
      }
      table.add(values);
    }
    flush();
  }

  @Override
  public void endRound() {
    if (table.rowCount() > 0) {
      table.drawRows();
      flush();
    }
  }

  @Override
  public void commit(byte[] prepared) {
    complete = true;
  }

  /** After a failure the rows so far are shown, but no count that would pass for a result. */
  @Override
  public void close() {
    long rows = table.rowCount();
    if (complete || rows > 0) {
      table.finish();
    }
    if (complete) {
      out.println(rows + (updating ? " change" : " row") + (rows == 1 ? "" : "s"));
    }
    out.flush();
  }

  /** Stops a query that nobody reads any more, as under {@code | head}. */
  private void flush() {
    if (out.checkError()) {
      throw new MillraceException("can't show the rows: the output was closed");
    }
  }
}
