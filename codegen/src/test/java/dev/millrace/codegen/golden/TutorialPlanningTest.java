package dev.millrace.codegen.golden;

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
import org.junit.jupiter.api.Test;

class TutorialPlanningTest {
  /** The cases that must fail do so after planning, for their mode or their data. */
  @Test
  void everyCaseHasOnePlan() throws IOException {
    CaseFile file =
        CaseFile.parse(Resources.toString(Resources.getResource("cases/tutorial.cases"), UTF_8));
    for (Case example : file.cases()) {
      Catalog catalog = new Catalog();
      String script = String.join("\n", file.setup()) + "\n" + String.join("\n", example.sql());
      int plans = 0;
      for (SqlSpan text : Scripts.split(SqlSpan.of(script, example.name()))) {
        Statement statement = Planner.plan(catalog, text);
        if (statement instanceof Statement.CatalogChange change) {
          CatalogChanges.apply(catalog, change);
        } else if (statement instanceof Statement.Query || statement instanceof Statement.Insert) {
          plans++;
        }
      }
      assertEquals(1, plans, example.name());
    }
  }
}
