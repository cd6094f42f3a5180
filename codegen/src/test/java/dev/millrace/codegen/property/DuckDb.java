package dev.millrace.codegen.property;

import dev.millrace.codegen.property.Step.Change;
import dev.millrace.runtime.batch.Kinds;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB's answer to a scenario's query, after any number of its steps. */
final class DuckDb implements AutoCloseable {
  private final Connection connection;
  private final Scenario scenario;

  DuckDb(Scenario scenario) throws SQLException {
    this.scenario = scenario;
    Properties settings = new Properties();
    settings.setProperty("threads", "1");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("default_null_order", "nulls_first_on_asc_last_on_desc");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
    execute(
        "CREATE TABLE history (source TEXT, step INT, retracts BOOLEAN, id BIGINT, k INT, s TEXT, v BIGINT, d DECIMAL(25, 2), ts BIGINT)");
    load();
  }

  /** The sorted rows. */
  List<String> answerAfter(int steps) throws SQLException {
    for (Table table : scenario.query().tables()) {
      // A versioned table is all its versions. No two rows have the same id.
      execute(
          """
          CREATE OR REPLACE TABLE %1$s AS SELECT %2$s FROM history WHERE source = '%1$s' AND step < %3$d
          QUALIFY NOT %4$s"""
              .formatted(
                  table.sqlName(),
                  Table.COLUMNS,
                  steps,
                  table == Table.RATES
                      ? "BOOL_OR(retracts) OVER (PARTITION BY id, step)"
                      : "BOOL_OR(retracts) OVER (PARTITION BY id)"));
    }
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(scenario.query().duckDb())) {
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= columns; i++) {
          row.add(Changelog.text(result.getObject(i)));
        }
        rows.add(row.toString());
      }
    }
    return rows.stream().sorted().toList();
  }

  static List<String> answer(Scenario scenario) throws SQLException {
    try (DuckDb duckDb = new DuckDb(scenario)) {
      return duckDb.answerAfter(scenario.steps().size());
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void load() throws SQLException {
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < scenario.steps().size(); i++) {
      Step step = scenario.steps().get(i);
      for (Change change : step.changes()) {
        rows.add(
            "('%s', %d, %b, %s)"
                .formatted(
                    step.table().sqlName(),
                    i,
                    Kinds.retracts(change.kind()),
                    String.join(
                        ", ", change.row().values().stream().map(Changelog::text).toList())));
      }
    }
    if (!rows.isEmpty()) {
      execute("INSERT INTO history VALUES " + String.join(", ", rows));
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
