package dev.millrace.codegen.property;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One query in both dialects. DuckDB holds times as milliseconds.
 *
 * @param tables those that it reads
 */
record Query(String sql, String duckDb, Set<Table> tables) {
  private static final Pattern DIALECTS = Pattern.compile("«([^¦]*)¦([^»]*)»");

  /** {@code $0} in the template is the table. */
  static Query from(Table table, String template) {
    String name = table.sqlName();
    return new Query(
        DIALECTS.matcher(template).replaceAll("$1").replace("$0", name),
        DIALECTS.matcher(template).replaceAll("$2").replace("$0", name),
        EnumSet.of(table));
  }

  /** {@code $1} and {@code $2} in the template are the inputs, as subqueries. */
  static Query of(String template, Query... inputs) {
    String sql = DIALECTS.matcher(template).replaceAll("$1");
    String duckDb = DIALECTS.matcher(template).replaceAll("$2");
    Set<Table> tables = EnumSet.noneOf(Table.class);
    for (int i = 0; i < inputs.length; i++) {
      sql = sql.replace("$" + (i + 1), "(\n" + inputs[i].sql.indent(2) + ")");
      duckDb = duckDb.replace("$" + (i + 1), "(\n" + inputs[i].duckDb.indent(2) + ")");
      tables.addAll(inputs[i].tables);
    }
    return new Query(sql, duckDb, tables);
  }

  /** The part of a template where the dialects differ. */
  static String either(String sql, String duckDb) {
    return "«" + sql + "¦" + duckDb + "»";
  }

  /** A length of time, in a template. */
  static String seconds(int seconds) {
    return either(interval(seconds), "(" + 1000 * seconds + ")");
  }

  static String interval(int seconds) {
    return "INTERVAL '" + seconds + "' SECOND";
  }
}
