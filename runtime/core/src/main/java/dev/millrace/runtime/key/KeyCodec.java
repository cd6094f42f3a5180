package dev.millrace.runtime.key;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.type.Layout;
import java.util.List;

/**
 * Turns some columns of a row into the words of a {@link Key}, and back. Only a key that holds a
 * NULL ends with a mask of its NULLs.
 */
public final class KeyCodec {
  private final int[] columns;

  public KeyCodec(List<Integer> columns) {
    this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
  }

  public boolean hasNull(Batch batch, int row) {
    for (int column : columns) {
      if (batch.columns[column].isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a row's key to {@code key}. */
  public Key encode(Batch batch, int row, Key key) {
    boolean anyNull = false;
    for (int index : columns) {
      Column column = batch.columns[index];
      key.add(column, row);
      anyNull |= column.isNull(row);
    }
    if (anyNull) {
      addNullMask(batch, row, key);
    }
    return key;
  }

  /** Encodes and hashes the key of every row. */
  public void encode(Batch batch, Keys keys) {
    int size = batch.size;
    int[] starts = keys.reset(size);
    Key all = keys.all;
    if (arePlainWords(batch)) {
      int width = columns.length;
      long[] target = all.reserve(size * width);
      for (int i = 0; i < width; i++) {
        long[] source = batch.columns[columns[i]].words;
        for (int row = 0; row < size; row++) {
          target[row * width + i] = source[row];
        }
      }
      for (int row = 0; row <= size; row++) {
        starts[row] = row * width;
      }
    } else {
      for (int row = 0; row < size; row++) {
        starts[row + 1] = encode(batch, row, all).length;
      }
    }
    keys.hashAll(size);
  }

  /** Writes the key that begins at word {@code from} into consecutive columns of a row. */
  public void decode(Key key, int from, Batch batch, int firstColumn, int row) {
    int at = from;
    for (int i = 0; i < columns.length; i++) {
      Column column = batch.columns[firstColumn + i];
      column.clearNull(row);
      if (column.layout == Layout.SLICE) {
        at = decodeSlice(key.words, at, column, row);
      } else {
        column.words[row] = key.words[at++];
        if (column.layout == Layout.WIDE) {
          column.lows[row] = key.words[at++];
        }
      }
    }
    if (at < key.length) {
      for (int i = 0; i < columns.length; i++) {
        if ((key.words[at + i / Long.SIZE] & (1L << i)) != 0) {
          batch.columns[firstColumn + i].setNull(row);
        }
      }
    }
  }

  private static int decodeSlice(long[] words, int from, Column column, int row) {
    int at = from;
    long word = words[at++];
    boolean isLong = (word & 0xFF) == Key.LONG_SLICE;
    int size = (int) (isLong ? word >>> 8 : word & 0xFF);
    int target = column.allocate(row, size);
    int left = isLong ? 0 : Key.BYTES_BESIDE_LENGTH;
    word >>>= 8;
    for (int i = 0; i < size; i++, left--, word >>>= 8) {
      if (left == 0) {
        word = words[at++];
        left = Long.BYTES;
      }
      column.bytes[target + i] = (byte) word;
    }
    return at;
  }

  private void addNullMask(Batch batch, int row, Key key) {
    for (int i = 0; i < columns.length; i++) {
      if (i % Long.SIZE == 0) {
        key.add(0);
      }
      if (batch.columns[columns[i]].isNull(row)) {
        key.words[key.length - 1] |= 1L << i;
      }
    }
  }

  private boolean arePlainWords(Batch batch) {
    for (int index : columns) {
      Column column = batch.columns[index];
      if (column.layout != Layout.WORD || column.hasNulls || column.type.kind().isFloating()) {
        return false;
      }
    }
    return true;
  }
}
