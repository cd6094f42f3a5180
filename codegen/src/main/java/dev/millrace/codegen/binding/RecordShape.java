package dev.millrace.codegen.binding;

import com.palantir.javapoet.ClassName;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** A user's record, as the rows of a table or of a result. */
public record RecordShape(ClassName name, List<Variable> components) {
  List<SqlType> sqlTypes() {
    return components.stream().map(Variable::sqlType).toList();
  }
}
