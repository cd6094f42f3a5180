package dev.millrace.codegen.catalog;

import dev.millrace.codegen.diagnostic.SqlSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view. Its query is planned at each use, so it sees its tables as they are then.
 *
 * @param namespace where the query's names are looked up: the database current at its creation
 * @param columnNames the names that the query's columns go by
 */
public record ViewDefinition(
    SqlSpan query, Namespace namespace, List<String> columnNames, @Nullable String comment)
    implements Definition {
  public ViewDefinition {
    columnNames = List.copyOf(columnNames);
  }

  @Override
  public String kind() {
    return "view";
  }
}
