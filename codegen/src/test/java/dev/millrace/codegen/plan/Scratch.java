package dev.millrace.codegen.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.millrace.codegen.catalog.Catalog;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.Scripts;
import dev.millrace.codegen.plan.node.PlanNode;

/** A catalog to plan statements against. */
final class Scratch {
  final Catalog catalog = new Catalog();

  Scratch(String definitions) {
    define(definitions);
  }

  void define(String script) {
    for (SqlSpan statement : Scripts.split(SqlSpan.of(script))) {
      CatalogChanges.apply(catalog, (Statement.CatalogChange) Planner.plan(catalog, statement));
    }
  }

  Statement statement(String sql) {
    return Planner.plan(catalog, SqlSpan.of(sql));
  }

  PlanNode plan(String sql) {
    Statement statement = statement(sql);
    return statement instanceof Statement.Insert insert
        ? insert.plan()
        : ((Statement.Query) statement).plan();
  }

  String outline(String sql) {
    return PlanOutline.of(plan(sql));
  }

  /** Checks a refusal's code, the text under its carets, and some words of its message or fix. */
  void assertRefused(String script, ErrorCode code, String marked, String said) {
    Diagnostic error = assertThrows(SqlException.class, () -> define(script)).diagnostic();
    assertEquals(code, error.code(), error.render());
    assertEquals(marked, error.span().text());
    assertTrue((error.message() + error.fix()).contains(said), error.render());
  }
}
