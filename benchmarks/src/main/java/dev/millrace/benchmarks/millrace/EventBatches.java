package dev.millrace.benchmarks.millrace;

import dev.millrace.benchmarks.nexmark.Events;
import dev.millrace.benchmarks.nexmark.Table;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.engine.JavaValues;
import dev.millrace.runtime.job.Tuning;
import dev.millrace.runtime.type.SqlType;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Nexmark's events as batches, with every column of every table. */
final class EventBatches {
  private final Map<Table, List<Batch>> tables = new EnumMap<>(Table.class);

  EventBatches(int events) {
    Events.generate(events, this::add);
  }

  List<Batch> of(Table table) {
    return tables.computeIfAbsent(table, unused -> new ArrayList<>());
  }

  private void add(Table table, Object... values) {
    List<Batch> batches = of(table);
    if (batches.isEmpty() || batches.get(batches.size() - 1).size == Tuning.DEFAULT_BATCH_ROWS) {
      Batch fresh = new Batch(Stream.of(values).map(EventBatches::typeOf).toList());
      fresh.reserve(Tuning.DEFAULT_BATCH_ROWS);
      batches.add(fresh);
    }
    Batch batch = batches.get(batches.size() - 1);
    int row = batch.size++;
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof String text) {
        JavaValues.putString(batch.columns[i], row, text);
      } else if (values[i] instanceof LocalDateTime time) {
        JavaValues.putLocalDateTime(batch.columns[i], row, time);
      } else {
        JavaValues.putLong(batch.columns[i], row, (Long) values[i]);
      }
    }
  }

  private static SqlType typeOf(Object value) {
    if (value instanceof String) {
      return SqlType.STRING;
    }
    return value instanceof LocalDateTime ? SqlType.timestamp(3) : SqlType.BIGINT;
  }
}
