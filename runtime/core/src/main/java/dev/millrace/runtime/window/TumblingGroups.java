package dev.millrace.runtime.window;

import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.state.EntryShape;
import java.util.List;

/** Windows that are one slice each. */
final class TumblingGroups extends SlicedGroups {
  TumblingGroups(WindowedAggregate spec, OperatorContext context) {
    super(spec, context, List.of(EntryShape.Sort.WORD));
  }

  @Override
  void schedule(Key slice, long ordinal) {
    slicer.await(slice.words[0] + shape.size(), ordinal, slice);
  }

  @Override
  public boolean onTimer(Key slice, long time, long ordinal) {
    long entry = groups.table.open(slice);
    results.add(entry, slice, 1, slice.words[0], slice.words[0] + shape.size(), time);
    groups.remove(entry);
    return true;
  }
}
