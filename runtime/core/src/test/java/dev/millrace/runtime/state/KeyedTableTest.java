package dev.millrace.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.value.Slice;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyedTableTest {
  private final Fixture state = new Fixture();

  @Test
  void behavesAsAMapThroughRemovalsAndRestores() {
    Random random = new Random(1);
    Map<Long, String> model = new HashMap<>();
    for (int step = 1; step <= 60_000; step++) {
      long id = random.nextInt(3_000);
      long entry = state.table.find(Fixture.key(id));
      String stored =
          entry == KeyedTable.NONE
              ? null
              : String.valueOf(state.table.blob(entry, Fixture.BLOB, new Slice()));
      assertThat(stored).isEqualTo(model.get(id));
      if (stored != null && random.nextBoolean()) {
        assertThat(state.table.get(entry, Fixture.WORD)).isEqualTo(stored.length());
        state.table.remove(entry);
        model.remove(id);
      } else {
        String value = "x".repeat(random.nextInt(900)) + step;
        entry = state.table.open(Fixture.key(id));
        state.table.set(entry, Fixture.WORD, value.length());
        state.table.setBlob(entry, Fixture.BLOB, Slice.of(value));
        model.put(id, value);
      }
      if (step % 20_000 == 0) {
        state.restore();
      }
    }
  }

  @Test
  void reusesTheSpaceOfRemovedEntries() {
    long before = state.store.bytes();
    for (long id = 0; id < 100_000; id++) {
      long entry = state.table.open(Fixture.key(id));
      state.table.setBlob(entry, Fixture.BLOB, Slice.of("value " + id));
      state.table.list(Fixture.LIST).of(entry).insert(new OrderKey().set(id), Slice.of("element"));
      state.table.remove(entry);
    }
    assertThat(state.store.bytes()).isEqualTo(before);
    assertThat(state.store.isEmpty()).isTrue();
  }
}
