package dev.millrace.runtime.connector.datagen;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.format.NestedValue;
import dev.millrace.runtime.type.SqlType;
import java.util.List;

/** Makes a ROW's fields, or a collection's elements {@code repeats} times over. */
record NestedGenerator(SqlType type, List<Generator> parts, int repeats) implements Generator {
  @Override
  public void generate(Draw draw, Column column, int row) {
    NestedValue value = draw.nested.computeIfAbsent(this, unused -> new NestedValue(type));
    value.begin();
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (int part = 0; part < parts.size(); part++) {
        parts.get(part).generate(draw, value.part(part), 0);
        value.add(part);
      }
    }
    column.setSlice(row, value.build());
  }
}
