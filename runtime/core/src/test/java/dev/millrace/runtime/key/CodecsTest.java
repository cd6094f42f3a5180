package dev.millrace.runtime.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.text.RowText;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Wide;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecsTest {
  private static final List<SqlType> TYPES =
      List.of(SqlType.STRING, SqlType.BIGINT, SqlType.decimal(30, 0), SqlType.DOUBLE);
  private static final List<Integer> ALL = List.of(0, 1, 2, 3);
  private static final int ROWS = 300;

  private final Batch batch = randomRows();

  @Test
  void keysDecodeToTheirRows() {
    KeyCodec codec = new KeyCodec(ALL);
    Batch decoded = empty(TYPES);
    for (int row = 0; row < ROWS; row++) {
      codec.decode(codec.encode(batch, row, new Key()), 0, decoded, 0, row);
    }
    assertThat(rows(decoded)).isEqualTo(rows(batch));
  }

  @Test
  void tuplesDecodeToTheirRows() {
    RowCodec codec = new RowCodec(TYPES);
    Batch tuples = empty(List.of(SqlType.BYTES));
    for (int row = 0; row < ROWS; row++) {
      tuples.columns[0].setSlice(row, codec.encodeInto(batch, row, new SliceBuilder()));
    }
    Batch decoded = empty(TYPES);
    codec.decode(tuples.columns[0], decoded, 0);
    assertThat(rows(decoded)).isEqualTo(rows(batch));
  }

  @Test
  void orderKeysCompareAsTheirValues() {
    Random random = new Random(5);
    for (int round = 0; round < 40; round++) {
      List<SortKey> order =
          Stream.generate(
                  () -> new SortKey(random.nextInt(4), random.nextBoolean(), random.nextBoolean()))
              .limit(2)
              .toList();
      OrderCodec codec = new OrderCodec(order);
      for (int a = 0; a < ROWS; a++) {
        int b = random.nextInt(ROWS);
        OrderKey first = codec.encode(batch, a, new OrderKey());
        OrderKey second = codec.encode(batch, b, new OrderKey());
        int actual =
            first.prefix == second.prefix
                ? first.rest.compareBytes(second.rest)
                : Long.compare(first.prefix, second.prefix);
        int expected =
            compare(order.get(0), a, b) != 0
                ? compare(order.get(0), a, b)
                : compare(order.get(1), a, b);
        assertThat(Integer.signum(actual)).isEqualTo(Integer.signum(expected));
      }
    }
  }

  /** Stored state depends on these. */
  @Test
  void groupsAreFrozen() {
    assertThat(Hashes.group(new long[] {1}, 0, 1)).isEqualTo(79);
    assertThat(Hashes.group(new long[] {2}, 0, 1)).isEqualTo(30);
  }

  private int compare(SortKey term, int a, int b) {
    Column column = batch.columns[term.column()];
    if (column.isNull(a) || column.isNull(b)) {
      return Boolean.compare(column.isNull(a), column.isNull(b)) * (term.nullsFirst() ? -1 : 1);
    }
    int ascending =
        switch (term.column()) {
          case 0 -> column.slice(a, new Slice()).compareBytes(column.slice(b, new Slice()));
          case 1 -> Long.compare(column.words[a], column.words[b]);
          case 2 -> Wide.compare(column.wide(a, new Wide()), column.wide(b, new Wide()));
          default ->
              Double.compare(
                  Double.longBitsToDouble(column.words[a]),
                  Double.longBitsToDouble(column.words[b]));
        };
    return term.descending() ? -ascending : ascending;
  }

  private static Batch randomRows() {
    Random random = new Random(4);
    List<String> texts =
        List.of(
            "",
            "\0",
            "a",
            "a\0",
            "a\0b",
            "seven77",
            "eight888",
            "é".repeat(127),
            "z".repeat(255),
            "z".repeat(300));
    long[] words = {Long.MIN_VALUE, -1, 0, 1, Long.MAX_VALUE};
    double[] reals = {Double.NEGATIVE_INFINITY, -2.5, 0, 1e-300, 7, Double.NaN};
    Batch batch = empty(TYPES);
    for (int row = 0; row < ROWS; row++) {
      batch.columns[0].setSlice(row, Slice.of(texts.get(random.nextInt(texts.size()))));
      batch.columns[1].words[row] = words[random.nextInt(words.length)];
      batch.columns[2].setWide(
          row, new Wide().set(random.nextInt(4) - 2, words[random.nextInt(words.length)]));
      batch.columns[3].words[row] = Double.doubleToLongBits(reals[random.nextInt(reals.length)]);
      if (random.nextBoolean()) {
        batch.columns[random.nextInt(4)].setNull(row);
      }
    }
    return batch;
  }

  private static Batch empty(List<SqlType> types) {
    Batch batch = new Batch(types);
    batch.reserve(ROWS);
    batch.size = ROWS;
    return batch;
  }

  private static List<String> rows(Batch batch) {
    return IntStream.range(0, ROWS).mapToObj(row -> RowText.row(batch, row, TYPES.size())).toList();
  }
}
