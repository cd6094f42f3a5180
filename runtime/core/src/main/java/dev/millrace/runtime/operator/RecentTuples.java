package dev.millrace.runtime.operator;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.value.Slice;

/**
 * The stored rows that the batch being written holds already, so that one which is given again and
 * again is copied once. The caller names a row by a handle and an index.
 */
public final class RecentTuples {
  private static final int BITS = 10;
  private static final int STRIDE = 3;

  /** A handle; the generation and an index; and the row's range in the batch. */
  private final long[] slots = new long[STRIDE << BITS];

  private long generation = 1;
  private int slot;

  /** Points a row at an earlier copy if there is one. If not, {@link #copy} must follow. */
  public boolean repeat(long handle, int index, Column tuples, int row) {
    if (row == 0) {
      forgetAll();
    }
    long mark = (generation << Integer.SIZE) | index;
    slot = slotOf(handle, index);
    if (slots[slot] == handle && slots[slot + 1] == mark) {
      tuples.words[row] = slots[slot + 2];
      return true;
    }
    slots[slot] = handle;
    slots[slot + 1] = mark;
    return false;
  }

  public void copy(Slice tuple, Column tuples, int row) {
    tuples.setSlice(row, tuple);
    slots[slot + 2] = tuples.words[row];
  }

  /** For a row whose name may be given to another. */
  public void forget(long handle, int index) {
    slots[slotOf(handle, index)] = KeyedTable.NONE;
  }

  public void forgetAll() {
    generation++;
  }

  private static int slotOf(long handle, int index) {
    return STRIDE * (int) (((handle + index) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BITS));
  }
}
