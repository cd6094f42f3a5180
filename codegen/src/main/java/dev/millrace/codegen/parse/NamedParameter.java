package dev.millrace.codegen.parse;

import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The operator of a {@code :name} in a query. */
public final class NamedParameter extends SqlSpecialOperator {
  private NamedParameter(String name) {
    super(name, SqlKind.OTHER);
  }

  public static SqlCall call(String name, SqlParserPos position) {
    return new NamedParameter(name).createCall(position);
  }
}
