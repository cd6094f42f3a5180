package dev.millrace.codegen.property;

import com.google.common.collect.ImmutableList;
import dev.millrace.codegen.property.Step.Change;
import dev.millrace.codegen.property.Step.Row;
import dev.millrace.runtime.batch.Kinds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes the steps of several tables, one for each seed. Any seeds give a valid changelog, so a
 * failure shrinks by leaving seeds out. Values come from few, so that ties and duplicates abound.
 */
final class History {
  /** The tables that steps are dealt to, and how far behind the newest row another may be. */
  enum Kind {
    TIMELESS(List.of(Table.A, Table.B, Table.CHANGES, Table.CHANGES, Table.KEYED), 0),
    PUNCTUAL(
        List.of(Table.A, Table.A, Table.B, Table.B, Table.RATES),
        Table.WATERMARK_DELAY_SECONDS - 1),
    LATE(
        List.of(Table.A, Table.A, Table.B, Table.B, Table.RATES),
        3 * Table.WATERMARK_DELAY_SECONDS);

    private final ImmutableList<Table> tables;
    private final int disorderSeconds;

    Kind(List<Table> tables, int disorderSeconds) {
      this.tables = ImmutableList.copyOf(tables);
      this.disorderSeconds = disorderSeconds;
    }
  }

  private final Kind kind;
  private final int spread;
  private final Map<Table, List<Row>> live = new EnumMap<>(Table.class);
  private long nextId;

  /** Time starts before 1970, and most histories cross into it. */
  private long now = -20_000;

  private History(Kind kind, int spread) {
    this.kind = kind;
    this.spread = spread;
  }

  /** Numbers lie within {@code spread} of zero. */
  static List<Step> of(Kind kind, int spread, List<Long> seeds) {
    History history = new History(kind, spread);
    return seeds.stream().map(seed -> history.step(new Dice(seed))).toList();
  }

  /** A row far in the future that queries filter out, so that it only moves the watermark. */
  static Step muchLater(Table table) {
    Row row = new Row(-1, -1, null, null, null, 86_400_000);
    return new Step(table, List.of(new Change(Kinds.INSERT, row)), true);
  }

  private Step step(Dice dice) {
    Table table = dice.pick(kind.tables);
    boolean endsRun = dice.oneIn(4);
    now += 1000L * (dice.oneIn(25) ? 12 : dice.between(0, 1));
    List<Row> rows = live.computeIfAbsent(table, unused -> new ArrayList<>());
    List<Change> changes = changes(table, rows, dice);
    for (Change change : changes) {
      if (Kinds.retracts(change.kind())) {
        rows.remove(change.row());
      } else {
        rows.add(change.row());
      }
    }
    return new Step(table, changes, endsRun);
  }

  private List<Change> changes(Table table, List<Row> rows, Dice dice) {
    Row row = row(table, dice);
    if (rows.isEmpty()) {
      return List.of(new Change(Kinds.INSERT, row));
    }
    Row old = dice.pick(rows);
    if (table.updates && !table.hasWatermark) {
      if (dice.oneIn(5 * spread)) {
        return rows.stream().map(each -> new Change(Kinds.DELETE, each)).toList();
      } else if (dice.oneIn(5)) {
        return List.of(new Change(Kinds.DELETE, old));
      }
    }
    if (table.hasKey) {
      return rows.stream()
          .filter(each -> Objects.equals(each.k(), row.k()))
          .findFirst()
          .map(replaced -> update(replaced, row))
          .orElse(List.of(new Change(Kinds.INSERT, row)));
    } else if (table.updates && dice.oneIn(4)) {
      return update(old, row);
    }
    Row twin = new Row(row.id(), old.k(), old.s(), old.v(), old.d(), row.ts());
    return List.of(new Change(Kinds.INSERT, dice.oneIn(6) ? twin : row));
  }

  private static List<Change> update(Row before, Row after) {
    return List.of(new Change(Kinds.UPDATE_BEFORE, before), new Change(Kinds.UPDATE_AFTER, after));
  }

  private Row row(Table table, Dice dice) {
    // The last millisecond of a second is where windows end.
    long behind = 1000L * dice.between(0, kind.disorderSeconds) + (dice.oneIn(6) ? 1 : 0);
    return new Row(
        nextId++,
        table.hasKey ? Integer.valueOf(dice.between(0, 3)) : dice.orNull(() -> dice.between(0, 2)),
        dice.orNull(
            () -> dice.pick("", "x", "é", "longer than two words, a", "longer than two words, b")),
        dice.orNull(() -> (long) dice.between(-spread, spread)),
        dice.orNull(() -> BigDecimal.valueOf(75L * dice.between(-spread, spread), 2)),
        table.updates ? now : now - behind);
  }
}
