package dev.millrace.benchmarks.nexmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.io.Resources;
import dev.millrace.codegen.catalog.Catalog;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.Scripts;
import dev.millrace.codegen.plan.CatalogChanges;
import dev.millrace.codegen.plan.Planner;
import dev.millrace.codegen.plan.Statement;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NexmarkPlanningTest {
  @ParameterizedTest
  @CsvSource({
    "q0,5", "q1,5", "q2,2", "q14,7", "q15,13", "q16,15", "q17,10", "q19,8", "q21,5", "q22,7"
  })
  void plansTheQuery(String name, int columns) throws IOException {
    Catalog catalog = new Catalog();
    for (SqlSpan table :
        Scripts.split(SqlSpan.of(resource("tables.sql").replace("${connector}", "")))) {
      CatalogChanges.apply(catalog, (Statement.CatalogChange) Planner.plan(catalog, table));
    }
    String queries = resource("queries.sql");
    SqlSpan fromHeading =
        SqlSpan.of(queries).range(queries.indexOf("-- " + name + ":"), queries.length());
    var query = (Statement.Query) Planner.plan(catalog, Scripts.split(fromHeading).get(0));
    assertEquals(columns, query.columnNames().size());
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource("nexmark/" + name), UTF_8);
  }
}
