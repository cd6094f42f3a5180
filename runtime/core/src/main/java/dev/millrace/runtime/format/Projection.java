package dev.millrace.runtime.format;

import dev.millrace.runtime.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which of a record's fields a batch holds.
 *
 * @param columns for each column of the batch, an index into {@code fields}; a greater number means
 *     a column that the connector fills
 */
public record Projection(List<Field> fields, List<Integer> columns) {
  /** In place of a column, for a field that is not read. */
  public static final int UNREAD = -1;

  /** For each field, its column in the batch or {@link #UNREAD}. */
  public int[] targets() {
    int[] targets = new int[fields.size()];
    Arrays.fill(targets, UNREAD);
    for (int column : decoded()) {
      targets[columns.get(column)] = column;
    }
    return targets;
  }

  /** The columns of the batch that come from the record. */
  public int[] decoded() {
    return IntStream.range(0, columns.size()).filter(i -> columns.get(i) < fields.size()).toArray();
  }

  /** The field that fills a column. */
  public Field field(int column) {
    return fields.get(columns.get(column));
  }
}
