package dev.millrace.processor;

import dev.millrace.codegen.catalog.ColumnDefinition;
import dev.millrace.codegen.catalog.TableDefinition;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.Parser;
import dev.millrace.codegen.parse.Syntax;
import java.util.List;
import javax.lang.model.element.TypeElement;

/** Reads the {@code columns} of a {@code @DynamicTable}. */
final class ExtraColumns {
  private ExtraColumns() {}

  static void add(String entry, TableDefinition.Builder table, TypeElement record) {
    // The grammar knows columns only within a table, and a table needs a physical one.
    SqlSpan ddl = SqlSpan.of("CREATE TABLE t (`$record` INT,\n" + entry + "\n)");
    TableDefinition parsed = ((Syntax.CreateTable) Parser.statement(ddl)).table().build();
    List<ColumnDefinition> columns = parsed.columns().stream().skip(1).toList();
    if (columns.stream().anyMatch(ColumnDefinition.Physical.class::isInstance)
        || !parsed.primaryKey().isEmpty()
        || !parsed.options().isEmpty()) {
      throw new Refusal(
          record,
          "`columns` takes only computed columns, metadata columns and a watermark",
          "make a stored column a component of the record");
    }
    columns.forEach(table::column);
    TableDefinition.Watermark watermark = parsed.watermark();
    if (watermark != null) {
      table.watermark(watermark.column(), watermark.expression());
    }
  }
}
