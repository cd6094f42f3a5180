package dev.millrace.codegen.property;

import java.util.Locale;

/** The tables that random queries read. All have the same columns. */
enum Table {
  A(false, false, true),
  B(false, false, true),
  /** A changelog in which rows may repeat. */
  CHANGES(true, false, false),
  /** A changelog with a primary key. */
  KEYED(true, true, false),
  /** A versioned table: its rows are replaced in order of time, and never deleted. */
  RATES(true, true, true);

  static final String COLUMNS = "id, k, s, v, d, ts";
  static final int WATERMARK_DELAY_SECONDS = 5;

  final boolean updates;
  final boolean hasKey;
  final boolean hasWatermark;

  Table(boolean updates, boolean hasKey, boolean hasWatermark) {
    this.updates = updates;
    this.hasKey = hasKey;
    this.hasWatermark = hasWatermark;
  }

  String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The path is never opened, since a {@link Feeder} stands in for the connector. */
  String definition() {
    return """
        CREATE TABLE %s (id BIGINT, k INT, s STRING, v BIGINT, d DECIMAL(25, 2), ts TIMESTAMP(3)%s%s)
        WITH ('connector' = 'filesystem', 'path' = 'unused', 'format' = '%s')"""
        .formatted(
            sqlName(),
            hasKey ? ", PRIMARY KEY (k) NOT ENFORCED" : "",
            hasWatermark
                ? ", WATERMARK FOR ts AS ts - INTERVAL '" + WATERMARK_DELAY_SECONDS + "' SECOND"
                : "",
            updates ? "debezium-json" : "json");
  }
}
