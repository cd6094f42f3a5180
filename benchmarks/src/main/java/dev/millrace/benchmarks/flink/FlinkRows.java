package dev.millrace.benchmarks.flink;

import dev.millrace.benchmarks.nexmark.Events;
import dev.millrace.benchmarks.nexmark.Table;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;

/**
 * Nexmark's events in Flink's binary row format, packed into pages. As generic rows they would be a
 * hundred million objects, and Flink would be charged for collecting around them.
 */
final class FlinkRows {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int TIMESTAMP_PRECISION = 3;

  private final Map<Table, Packer> tables = new EnumMap<>(Table.class);

  FlinkRows(int events) {
    Events.generate(
        events,
        (table, values) ->
            tables.computeIfAbsent(table, unused -> new Packer(values.length)).add(values));
  }

  /** The first {@code share} of a table's rows. */
  List<RowData> prefix(Table table, double share) {
    List<RowData> rows = Objects.requireNonNull(tables.get(table)).rows;
    return rows.subList(0, (int) (rows.size() * share));
  }

  private static final class Packer {
    private final List<RowData> rows = new ArrayList<>();
    private final BinaryRowData draft;
    private final BinaryRowWriter writer;
    private MemorySegment[] page = {};
    private int used = PAGE_BYTES;

    Packer(int columns) {
      draft = new BinaryRowData(columns);
      writer = new BinaryRowWriter(draft);
    }

    void add(Object[] values) {
      writer.reset();
      for (int i = 0; i < values.length; i++) {
        if (values[i] instanceof String text) {
          writer.writeString(i, StringData.fromString(text));
        } else if (values[i] instanceof LocalDateTime time) {
          writer.writeTimestamp(i, TimestampData.fromLocalDateTime(time), TIMESTAMP_PRECISION);
        } else {
          writer.writeLong(i, (Long) values[i]);
        }
      }
      writer.complete();
      int size = draft.getSizeInBytes();
      if (used + size > PAGE_BYTES) {
        page = new MemorySegment[] {MemorySegmentFactory.wrap(new byte[PAGE_BYTES])};
        used = 0;
      }
      draft.getSegments()[0].copyTo(0, page[0], used, size);
      BinaryRowData row = new BinaryRowData(values.length);
      row.pointTo(page, used, size);
      rows.add(row);
      used += size;
    }
  }
}
