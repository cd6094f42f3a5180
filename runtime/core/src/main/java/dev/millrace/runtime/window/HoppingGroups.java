package dev.millrace.runtime.window;

import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import java.util.List;

/**
 * HOP. Each key has a timeline, which lists its slices that have rows, and one timer, for its next
 * window. A window is the merge of its slices.
 *
 * <p>Where a window has many steps, aligned blocks of 4, 16, 64... steps are merged once and kept,
 * so a window costs O(log n) merges. A block is dropped when a late row changes one of its slices,
 * and when its first slice expires.
 */
final class HoppingGroups extends SlicedGroups {
  /** A block of level n has this many bits more steps than one of the level below. */
  private static final int LEVEL_BITS = 2;

  /** A block's key begins with its start plus its level, and the window being merged with this. */
  private static final int WINDOW = 999;

  private final KeyedTable timelines;

  /** The end of a timeline's next window. */
  private final int dueField;

  /** The starts of a timeline's slices. */
  private final OrderedList slices;

  private final int levels;
  private final OrderKey order = new OrderKey();
  private final Key timelineKey = new Key();
  private final Key groupKey = new Key();

  HoppingGroups(WindowedAggregate spec, OperatorContext context) {
    super(spec, context, List.of(EntryShape.Sort.WORD));
    EntryShape timeline = new EntryShape();
    dueField = timeline.word();
    int listField = timeline.list();
    timelines = context.state().table(timeline);
    slices = timelines.list(listField);
    int stepBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(shape.size() / shape.step());
    levels = Math.max(0, stepBits / LEVEL_BITS - 1);
  }

  @Override
  void changed(Key slice, boolean isNew, long ordinal) {
    long start = slice.words[0];
    Key key = timelineKey.clear(slice.group).add(slice.words, 1, slice.length - 1);
    long end = firstOpenEnd(start);
    if (end != shape.firstEnd(start)) {
      dropBlocks(key, start);
    }
    if (isNew) {
      long timeline = timelines.open(key);
      if (slices.of(timeline).isEmpty() || end < timelines.get(timeline, dueField)) {
        timelines.set(timeline, dueField, end);
        timers.add(clock.lastTimeBefore(end), ordinal, key);
      }
      slices.insert(order.set(start), 0);
    }
  }

  @Override
  public boolean onTimer(Key key, long time, long ordinal) {
    long timeline = timelines.find(key);
    if (timeline == KeyedTable.NONE) {
      return true;
    }
    long end = timelines.get(timeline, dueField);
    if (clock.lastTimeBefore(end) > time) {
      return true;
    }
    slices.of(timeline);
    give(key, end - shape.size(), end, time);
    long next = end + shape.step();
    for (long first = startAt(0); first < next - shape.size(); first = startAt(0)) {
      groups.remove(groups.table.open(groupKey(key, first)));
      dropBlocks(key, first);
      if (slices.size() == 1) {
        timelines.remove(timeline);
        return true;
      }
      slices.remove(0);
    }
    next = slices.prefix() < next ? next : shape.firstEnd(slices.prefix());
    timelines.set(timeline, dueField, next);
    return goOn(next, key, time, ordinal);
  }

  private void give(Key key, long start, long end, long time) {
    if (isAlone(0, end)) {
      results.add(groups.table.find(groupKey(key, startAt(0))), key, 0, start, end, time);
    } else {
      long window = groups.table.open(groupKey(key, WINDOW));
      merge(window, key, 0, start, end, levels);
      results.add(window, key, 0, start, end, time);
      groups.remove(window);
    }
  }

  /** Merges the slices from an index on that lie in a range, by blocks up to a level. */
  private void merge(long into, Key key, int firstIndex, long from, long until, int topLevel) {
    int size = slices.size();
    int index = firstIndex;
    while (index < size && startAt(index) < until) {
      long start = slices.prefix();
      int level = 0;
      while (level < topLevel && fits(start, level + 1, from, until)) {
        level++;
      }
      long blockEnd = level == 0 ? start : blockStart(start, level) + span(level);
      if (level == 0 || isAlone(index, blockEnd)) {
        groups.kernel.merge(into, groups.table.find(groupKey(key, start)));
        index++;
      } else {
        groups.kernel.merge(into, block(key, index, blockEnd - span(level), level));
        index = slices.countBefore(order.set(blockEnd));
      }
    }
  }

  private long block(Key key, int firstIndex, long start, int level) {
    long block = groups.table.find(groupKey(key, start + level));
    if (block == KeyedTable.NONE) {
      block = groups.table.open(groupKey);
      merge(block, key, firstIndex, start, start + span(level), level - 1);
    }
    return block;
  }

  private void dropBlocks(Key key, long sliceStart) {
    for (int level = 1; level <= levels; level++) {
      long block = groups.table.find(groupKey(key, blockStart(sliceStart, level) + level));
      if (block != KeyedTable.NONE) {
        groups.remove(block);
      }
    }
  }

  /** Whether no slice lies between the one at an index and a time. */
  private boolean isAlone(int index, long until) {
    return index + 1 == slices.size() || startAt(index + 1) >= until;
  }

  private boolean fits(long sliceStart, int level, long from, long until) {
    long start = blockStart(sliceStart, level);
    return start >= from && start + span(level) <= until;
  }

  private long blockStart(long sliceStart, int level) {
    return WindowClock.floor(sliceStart, span(level), shape.offset());
  }

  private long span(int level) {
    return shape.step() << (LEVEL_BITS * level);
  }

  private long startAt(int index) {
    return slices.moveTo(index).prefix();
  }

  private Key groupKey(Key key, long firstWord) {
    return groupKey.clear(key.group).add(firstWord).add(key.words, 0, key.length);
  }
}
