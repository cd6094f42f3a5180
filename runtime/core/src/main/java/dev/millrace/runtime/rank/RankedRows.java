package dev.millrace.runtime.rank;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.key.Hashes;
import dev.millrace.runtime.key.OrderCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of each key in the order of their rank, and a cursor on one key's. */
final class RankedRows {
  /** The index of a row that is not kept. */
  static final int ABSENT = -1;

  final KeyedTable table;
  final OrderedList list;

  /** A field for the operator's own use. */
  final int spareField;

  /** The indexes of the wanted rows: from {@code first}, and before {@code end}. */
  final int first;

  final int end;

  private final Ranking ranking;
  private final OrderCodec order;
  private final RowCodec codec;
  private final Output output;
  private final int tupleColumn;
  private final OrderKey key = new OrderKey();

  /**
   * Where rows can be retracted: the hash and arrival of each, to find it among any number of ties.
   */
  private final @Nullable OrderedList arrivals;

  private final OrderKey arrival = new OrderKey();
  private final SliceBuilder scratch = new SliceBuilder();
  private long[] entries = new long[0];
  private long entry;

  RankedRows(Ranking ranking, boolean inputUpdates, OperatorContext context) {
    this.ranking = ranking;
    EntryShape shape = new EntryShape();
    int rowsField = shape.list();
    spareField = shape.word();
    int arrivalsField = inputUpdates ? shape.list() : -1;
    table = context.state().table(shape);
    list = table.list(rowsField);
    arrivals = inputUpdates ? table.list(arrivalsField) : null;
    first = (int) Math.min(Integer.MAX_VALUE, ranking.first() - 1);
    end = (int) Math.min(Integer.MAX_VALUE, ranking.last());
    order = new OrderCodec(ranking.order());
    codec = new RowCodec(ranking.inputTypes());
    output = context.output();
    tupleColumn = output.spreadTuple(codec, 0);
  }

  /** The entry of each row in a range, at the row's position. */
  long[] open(Rows rows, int from, int to) {
    if (entries.length < to) {
      entries = new long[Math.max(to, 2 * entries.length)];
    }
    table.openAll(rows.keys, rows.indexes, from, to, entries);
    return entries;
  }

  RankedRows of(long entry) {
    this.entry = entry;
    list.of(entry);
    return this;
  }

  /** Adds a row, unless it can never be wanted. Returns its index. */
  int insert(Rows rows, int row) {
    Batch batch = rows.batch;
    boolean mustWin = arrivals == null && list.size() >= end;
    if (mustWin && order.prefix(batch, row) > list.moveTo(end - 1).prefix()) {
      return ABSENT;
    }
    long tie = ranking.laterWinsTies() ? ~rows.ordinal(row) : rows.ordinal(row);
    order.encode(batch, row, key);
    if (arrivals != null || ranking.laterWinsTies()) {
      key.add(tie);
    }
    if (mustWin && list.compareTo(key) <= 0) {
      return ABSENT;
    }
    int index = list.insert(key, codec.length(batch, row));
    codec.encode(batch, row, list.payload());
    if (arrivals != null) {
      arrivals.of(entry).insert(arrival.set(Hashes.frozen(list.payload())).add(tie), 0);
    }
    return index;
  }

  /** Drops the row that an insert has pushed out for good, if any. */
  void trim() {
    if (arrivals == null && list.size() > end) {
      list.remove(end);
    }
  }

  /**
   * The index of the lowest-ranked row that equals a retracted one, which the caller must remove.
   */
  int claim(Rows rows, int row) {
    OrderedList index = Objects.requireNonNull(arrivals).of(entry);
    Slice retracted = codec.encodeInto(rows.batch, row, scratch);
    long hash = Hashes.frozen(retracted);
    int candidate = index.countUpTo(arrival.set(hash).add(Long.MAX_VALUE)) - 1;
    for (; candidate >= 0 && index.moveTo(candidate).prefix() == hash; candidate--) {
      order.encode(rows.batch, row, key).rest.append(index.rest());
      int found = list.countUpTo(key) - 1;
      if (found >= 0
          && list.moveTo(found).compareTo(key) == 0
          && list.payload().sameBytes(retracted)) {
        index.remove(candidate);
        return found;
      }
    }
    return ABSENT;
  }

  /** Fills an output row with the row at an index, giving it the rank of index {@code place}. */
  void write(int index, int place, int outputRow) {
    output.column(tupleColumn).setSlice(outputRow, list.moveTo(index).payload());
    if (ranking.withRank()) {
      output.column(tupleColumn - 1).words[outputRow] = place + 1L;
    }
  }
}
