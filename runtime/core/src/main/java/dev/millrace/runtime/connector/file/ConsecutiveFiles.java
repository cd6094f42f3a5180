package dev.millrace.runtime.connector.file;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.connector.Run;
import dev.millrace.runtime.connector.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Files as one split, read one after another, as changes must be. A position is an offset in their
 * concatenation.
 */
final class ConsecutiveFiles implements Split {
  private record PlacedRun(Run run, long endPosition) implements Run {
    @Override
    public void decode(List<Batch> batches) {
      run.decode(batches);
    }
  }

  private final String name;
  private final List<FileSplit> files;
  private int current;
  private long bytesBefore;

  ConsecutiveFiles(String name, List<FileSplit> files) {
    this.name = name;
    this.files = files;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public @Nullable Run next() {
    for (; current < files.size(); passFile()) {
      Run run = files.get(current).next();
      if (run != null) {
        return new PlacedRun(run, bytesBefore + run.endPosition());
      }
    }
    return null;
  }

  @Override
  public boolean isFinished() {
    return current == files.size();
  }

  @Override
  public void seek(long position) {
    while (current < files.size() && position >= bytesBefore + files.get(current).size()) {
      passFile();
    }
    if (current < files.size()) {
      files.get(current).seek(position - bytesBefore);
    }
  }

  private void passFile() {
    bytesBefore += files.get(current++).size();
  }
}
