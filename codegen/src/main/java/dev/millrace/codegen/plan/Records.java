package dev.millrace.codegen.plan;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes apart the public records that plans and operators are made of. */
public final class Records {
  private Records() {}

  public static List<@Nullable Object> components(Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    try {
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        values.add(component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException failure) {
      throw new IllegalArgumentException("not a public record: " + record.getClass(), failure);
    }
    return values;
  }
}
