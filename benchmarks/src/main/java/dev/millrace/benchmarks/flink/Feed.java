package dev.millrace.benchmarks.flink;

import dev.millrace.benchmarks.nexmark.Table;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** The input of the job that is running. Flink serialises sources, so they find it in a static. */
final class Feed {
  private static volatile @Nullable Feed current;

  private final FlinkRows rows;
  private final double share;
  private final AtomicLong firstRead = new AtomicLong(Long.MAX_VALUE);

  private Feed(FlinkRows rows, double share) {
    this.rows = rows;
    this.share = share;
  }

  /** Gives the next job the first {@code share} of each table. */
  static Feed offer(FlinkRows rows, double share) {
    Feed feed = new Feed(rows, share);
    current = feed;
    return feed;
  }

  static Feed current() {
    return Objects.requireNonNull(current);
  }

  List<RowData> read(Table table) {
    firstRead.accumulateAndGet(System.nanoTime(), Math::min);
    return rows.prefix(table, share);
  }

  /** Planning and the cluster's start come before this, and vary by more than a short job takes. */
  long nanosSinceFirstRead() {
    return System.nanoTime() - firstRead.get();
  }
}
