package dev.millrace.codegen.parse;

import dev.millrace.runtime.type.SqlType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Litmus;

/** Carries the target of a CAST through Calcite's syntax tree. */
public final class WrittenType extends SqlTypeNameSpec {
  private final SqlType type;

  public WrittenType(SqlType type, SqlParserPos position) {
    super(new SqlIdentifier(type.toString(), position), position);
    this.type = type;
  }

  public SqlType type() {
    return type;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator) {
    throw new IllegalStateException("casts are lowered before validation");
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    writer.literal(type.toString());
  }

  @Override
  public boolean equalsDeep(SqlTypeNameSpec other, Litmus litmus) {
    return other instanceof WrittenType that && type.equals(that.type);
  }
}
