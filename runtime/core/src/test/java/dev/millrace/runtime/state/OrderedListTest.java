package dev.millrace.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.value.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderedListTest {
  private record Element(long prefix, long rest, String payload) {}

  private static final Comparator<Element> ORDER =
      Comparator.comparingLong(Element::prefix).thenComparingLong(Element::rest);

  private final Fixture state = new Fixture();
  private final List<Element> model = new ArrayList<>();

  @Test
  void behavesAsASortedListThatKeepsTiesInArrivalOrder() {
    Random random = new Random(2);
    for (int step = 1; step <= 40_000; step++) {
      boolean growing = step <= 20_000;
      if (model.isEmpty() || random.nextInt(10) < (growing ? 8 : 2)) {
        insert(new Element(random.nextInt(200) - 100, random.nextInt(5) - 2, "row " + step));
      } else {
        int index = random.nextBoolean() ? 0 : random.nextInt(model.size());
        list().remove(index);
        model.remove(index);
      }
      if (step % 4_000 == 0) {
        state.restore();
        OrderedList list = list();
        assertThat(
                IntStream.range(0, list.size())
                    .mapToObj(i -> list.moveTo(i).payload().toString())
                    .toList())
            .isEqualTo(model.stream().map(Element::payload).toList());
      }
    }
  }

  @Test
  void storesALongListInSmallPiecesAndFreesThemAll() {
    OrderedList list = list();
    for (int i = 0; i < 300_000; i++) {
      list.insert(new OrderKey().set(0), Slice.of(Integer.toString(i)));
    }
    assertThat(state.restore()).isLessThan(4_096);
    assertThat(list().moveTo(123_456).payload()).hasToString("123456");
    state.table.remove(state.table.find(Fixture.key(7)));
    assertThat(state.store.isEmpty()).isTrue();
  }

  private void insert(Element element) {
    OrderKey key = new OrderKey().set(element.prefix).add(element.rest);
    int before = 0;
    int upTo = 0;
    for (Element other : model) {
      int order = ORDER.compare(other, element);
      before += order < 0 ? 1 : 0;
      upTo += order <= 0 ? 1 : 0;
    }
    assertThat(list().countBefore(key)).isEqualTo(before);
    assertThat(list().insert(key, Slice.of(element.payload))).isEqualTo(upTo);
    model.add(upTo, element);
  }

  private OrderedList list() {
    return state.table.list(Fixture.LIST).of(state.table.open(Fixture.key(7)));
  }
}
