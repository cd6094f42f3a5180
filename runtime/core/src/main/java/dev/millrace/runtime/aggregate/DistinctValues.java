package dev.millrace.runtime.aggregate;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.KeyCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.state.StateStore;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that each group has seen, for DISTINCT. Calls with the same arguments and different
 * filters share one entry for a value, and each has a bit in the masks that are passed here.
 *
 * <p>A value's key begins with an id of its group. Its entry is the mask of the calls that have
 * seen it, and over rows that may be retracted, then a count for each call.
 */
public final class DistinctValues {
  /** For a list field that there is no need of. */
  public static final int UNLISTED = -1;

  private static final int SEEN = 0;
  private static final int COUNTS = 1;

  private final StateStore state;
  private final KeyedTable groups;
  private final int idField;
  private final KeyedTable values;
  private final boolean counted;
  private final KeyCodec codec;
  private final int wordColumn;
  private final @Nullable OrderedList listed;
  private final OrderKey last = new OrderKey();
  private final Key key = new Key();

  /**
   * @param listField lists a group's values, so that they can be {@linkplain #release released}
   * @param countedCalls the number of calls if rows may be retracted, and otherwise zero
   */
  public DistinctValues(
      StateStore state,
      KeyedTable groups,
      int idField,
      int listField,
      List<SqlType> inputTypes,
      List<Integer> columns,
      int countedCalls) {
    this.state = state;
    this.groups = groups;
    this.idField = idField;
    EntryShape shape = new EntryShape();
    shape.words(COUNTS + countedCalls);
    values = state.table(shape);
    counted = countedCalls > 0;
    codec = new KeyCodec(columns);
    SqlType first = inputTypes.get(columns.get(0));
    boolean isPlainWord =
        columns.size() == 1 && first.layout() == Layout.WORD && !first.kind().isFloating();
    wordColumn = isPlainWord ? columns.get(0) : -1;
    listed = listField == UNLISTED ? null : groups.list(listField);
  }

  /** Counts a row for the calls in a mask, and returns the mask of those that it is new to. */
  public long add(long group, Batch input, int row, long calls) {
    if (calls == 0) {
      return 0;
    }
    long value = open(group, input, row);
    long[] page = values.page(value);
    int at = KeyedTable.offset(value);
    long seen = page[at + SEEN];
    page[at + SEEN] = seen | calls;
    if (seen == 0 && listed != null) {
      values.key(value, key);
      listed.of(group).insert(last, key.length * Long.BYTES);
      key.writeTo(0, listed.payload());
    }
    for (long rest = counted ? calls : 0; rest != 0; rest &= rest - 1) {
      page[at + COUNTS + Long.numberOfTrailingZeros(rest)]++;
    }
    return calls & ~seen;
  }

  /** Uncounts a row, and returns the mask of the calls that have now lost its value. */
  public long retract(long group, Batch input, int row, long calls) {
    if (calls == 0) {
      return 0;
    }
    long value = open(group, input, row);
    long[] page = values.page(value);
    int at = KeyedTable.offset(value);
    long lost = 0;
    for (long rest = calls & page[at + SEEN]; rest != 0; rest &= rest - 1) {
      if (--page[at + COUNTS + Long.numberOfTrailingZeros(rest)] == 0) {
        lost |= Long.lowestOneBit(rest);
      }
    }
    page[at + SEEN] &= ~lost;
    if (page[at + SEEN] == 0) {
      values.remove(value);
    }
    return lost;
  }

  /** Removes a group's listed values. */
  public void release(long group) {
    if (listed != null) {
      int size = listed.of(group).size();
      for (int i = 0; i < size; i++) {
        long value = values.find(key.clear(groups.group(group)).add(listed.moveTo(i).payload()));
        if (value != KeyedTable.NONE) {
          values.remove(value);
        }
      }
    }
  }

  private long open(long group, Batch input, int row) {
    long id = groups.get(group, idField);
    if (id == 0) {
      id = state.newId(groups.group(group));
      groups.set(group, idField, id);
    }
    if (wordColumn >= 0 && !input.columns[wordColumn].isNull(row)) {
      return values.open(id, input.columns[wordColumn].words[row]);
    }
    return values.open(codec.encode(input, row, key.clear(StateStore.groupOfId(id)).add(id)));
  }
}
