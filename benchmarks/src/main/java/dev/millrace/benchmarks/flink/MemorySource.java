package dev.millrace.benchmarks.flink;

import dev.millrace.benchmarks.nexmark.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Emits prepared rows as they are. Subtasks take blocks in turn, so there are no splits to assign.
 */
record MemorySource(Table table) implements Source<RowData, SourceSplit, Boolean> {
  private static final int BLOCK_ROWS = 1024;

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<RowData, SourceSplit> createReader(SourceReaderContext context) {
    return new Reader(table, context.getIndexOfSubtask(), context.currentParallelism());
  }

  @Override
  public SplitEnumerator<SourceSplit, Boolean> createEnumerator(
      SplitEnumeratorContext<SourceSplit> context) {
    return new NoSplits();
  }

  @Override
  public SplitEnumerator<SourceSplit, Boolean> restoreEnumerator(
      SplitEnumeratorContext<SourceSplit> context, Boolean state) {
    return new NoSplits();
  }

  @Override
  public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
    return new NoCheckpoints<>();
  }

  @Override
  public SimpleVersionedSerializer<Boolean> getEnumeratorCheckpointSerializer() {
    return new NoCheckpoints<>();
  }

  private static final class Reader implements SourceReader<RowData, SourceSplit> {
    private final Table table;
    private final int stride;
    private @Nullable List<RowData> rows;
    private int next;

    Reader(Table table, int subtask, int subtasks) {
      this.table = table;
      this.next = subtask * BLOCK_ROWS;
      this.stride = subtasks * BLOCK_ROWS;
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) {
      if (rows == null) {
        rows = Feed.current().read(table);
      }
      for (int i = next, end = Math.min(next + BLOCK_ROWS, rows.size()); i < end; i++) {
        output.collect(rows.get(i));
      }
      next += stride;
      return next < rows.size() ? InputStatus.MORE_AVAILABLE : InputStatus.END_OF_INPUT;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return CompletableFuture.allOf();
    }

    @Override
    public List<SourceSplit> snapshotState(long checkpoint) {
      return List.of();
    }

    @Override
    public void start() {}

    @Override
    public void addSplits(List<SourceSplit> splits) {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}
  }

  private static final class NoSplits implements SplitEnumerator<SourceSplit, Boolean> {
    @Override
    public Boolean snapshotState(long checkpoint) {
      return false;
    }

    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public void close() {}
  }

  private static final class NoCheckpoints<T> implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
      throw new IOException("the race takes no checkpoints");
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
      throw new IOException("the race takes no checkpoints");
    }
  }
}
