package dev.millrace.codegen.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.connector.Sink;
import dev.millrace.runtime.connector.SinkFactory;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.engine.JavaValues;
import dev.millrace.runtime.job.JobContext;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sink that keeps every change, and adds them up. */
final class Changelog implements SinkFactory {
  private record Entry(byte kind, List<String> row) {}

  private final List<Entry> entries = new ArrayList<>();

  /** A value as both engines' answers are compared: a number without regard to its type. */
  static String text(Object value) {
    if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    return value == null ? "NULL" : "'" + value + "'";
  }

  @Override
  public Sink sink(TableInfo table, JobContext context) {
    return batch -> write(batch, table.physical().size());
  }

  private void write(Batch batch, int columns) {
    for (int i = 0; i < batch.size; i++) {
      int row = i;
      entries.add(
          new Entry(
              batch.kinds[row],
              Arrays.stream(batch.columns, 0, columns)
                  .map(column -> text(value(column, row)))
                  .toList()));
    }
  }

  List<String> changes() {
    return entries.stream().map(entry -> Kinds.symbol(entry.kind) + entry.row).toList();
  }

  /** The rows that are left, sorted. Fails if a change retracts a row that is not there. */
  List<String> table() {
    Multiset<List<String>> rows = HashMultiset.create();
    for (Entry entry : entries) {
      if (!Kinds.retracts(entry.kind)) {
        rows.add(entry.row);
      } else if (!rows.remove(entry.row)) {
        throw new AssertionError("the absent row " + entry.row + " is retracted in " + changes());
      }
    }
    return rows.stream().map(List::toString).sorted().toList();
  }

  /** What a store that is keyed by the first column is left with. */
  Map<String, String> upserted() {
    Map<String, String> rows = new HashMap<>();
    for (Entry entry : entries) {
      String key = entry.row.get(0);
      if (Kinds.retracts(entry.kind)) {
        assertThat(rows.remove(key))
            .as(() -> "the row of " + key + ", deleted in " + changes())
            .isNotNull();
      } else {
        rows.put(key, entry.row.toString());
      }
    }
    return rows;
  }

  boolean onlyInserts() {
    return entries.stream().allMatch(entry -> entry.kind == Kinds.INSERT);
  }

  private static Object value(Column column, int row) {
    if (column.isNull(row)) {
      return null;
    }
    return switch (column.type.kind()) {
      case CHAR, VARCHAR -> JavaValues.getString(column, row);
      case DECIMAL -> JavaValues.getBigDecimal(column, row);
      case TIMESTAMP -> BigDecimal.valueOf(column.words[row], 3);
      case INT, BIGINT -> JavaValues.getLong(column, row);
      default -> throw new IllegalArgumentException("no query should give a " + column.type);
    };
  }
}
