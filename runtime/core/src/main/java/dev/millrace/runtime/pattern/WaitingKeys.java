package dev.millrace.runtime.pattern;

import dev.millrace.runtime.key.Key;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.state.KeyedTable;
import dev.millrace.runtime.state.OrderedList;
import dev.millrace.runtime.state.StateStore;

/**
 * The keys that would give a match if the input ended now. Timers can't be cancelled, so each group
 * of keys shares one, and a key that stops waiting leaves nothing behind.
 */
final class WaitingKeys {
  private final KeyedTable table;
  private final OrderedList list;
  private final int armedField;
  private final Key groupKey = new Key();
  private final OrderKey place = new OrderKey();

  WaitingKeys(StateStore store) {
    EntryShape shape = new EntryShape();
    armedField = shape.word();
    int listField = shape.list();
    table = store.table(shape);
    list = table.list(listField);
  }

  /** Adds a key, under a ticket of its own. Returns whether its group still needs a timer. */
  boolean add(Key key, long ticket) {
    long entry = open(key.group);
    list.of(entry).insert(place.set(ticket), key.length * Long.BYTES);
    key.writeTo(0, list.payload());
    boolean unarmed = table.get(entry, armedField) == 0;
    table.set(entry, armedField, 1);
    return unarmed;
  }

  void remove(int group, long ticket) {
    list.of(open(group)).remove(list.countBefore(place.set(ticket)));
  }

  /** Makes {@code key} a group's first key. If there is none, forgets the group. */
  boolean first(int group, Key key) {
    long entry = open(group);
    if (list.of(entry).isEmpty()) {
      table.remove(entry);
      return false;
    }
    key.clear(group).add(list.moveTo(0).payload());
    return true;
  }

  private long open(int group) {
    return table.open(groupKey.clear(group).add(group));
  }
}
