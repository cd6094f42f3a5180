package dev.millrace.samples.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.query.Appends;
import dev.millrace.query.ColumnName;
import dev.millrace.query.DynamicTable;
import dev.millrace.query.Engine;
import dev.millrace.query.Input;
import dev.millrace.query.Naming;
import dev.millrace.query.Nullable;
import dev.millrace.query.PrimaryKey;
import dev.millrace.query.Queries;
import dev.millrace.query.Query;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TablesTest {
  enum Size {
    SMALL,
    LARGE
  }

  record Item(String skuCode, Size size, @Nullable Integer count, List<BigDecimal> prices) {}

  @DynamicTable(name = "carts")
  record Cart(@Nullable Item first, List<Item> items, Map<String, List<Integer>> marks) {}

  @DynamicTable(
      name = "parcels",
      naming = Naming.CAMEL_CASE,
      columns = {
        "grams AS kg * 1000",
        "arrived AS PROCTIME()",
        "origin STRING METADATA FROM 'file.name'"
      },
      options = {"connector=filesystem", "path=src/test/resources/parcels.json", "format=json"})
  record Parcel(@PrimaryKey long parcelId, @ColumnName("kg") int weight) {}

  record Label(long parcelId, int grams, @Nullable String origin) {}

  record Sized(Size size) {}

  record Point(int x, int y) {}

  @DynamicTable(
      name = "pins",
      columns = {"ts AS TO_TIMESTAMP_LTZ(millis, 3)", "WATERMARK FOR ts AS ts"},
      options = {"connector=filesystem", "path=src/test/resources/pins.json", "format=json"})
  record Pin(long millis, Point spot) {}

  record Built(Point spot, Map<Integer, Integer> counts) {}

  record Count(long pins) {}

  @Queries(tables = {Cart.class, Parcel.class, Pin.class})
  interface Shop {
    @Query("SELECT ROW(1, 2) AS spot, COLLECT(kg) AS counts FROM parcels")
    List<Built> built();

    @Query("SELECT * FROM pins")
    List<Pin> pins();

    @Query(
        "SELECT COUNT(*) AS pins FROM TABLE(TUMBLE(TABLE pins, DESCRIPTOR(ts), INTERVAL '1' DAY)) GROUP BY window_start, window_end")
    Appends<Count> daily();

    @Query("SELECT * FROM carts")
    Appends<Cart> carts();

    @Query("SELECT parcelId, grams, origin FROM parcels WHERE arrived IS NOT NULL")
    List<Label> labels();

    @Query("SELECT 'HUGE' AS size")
    List<Sized> huge();
  }

  @Test
  void nestedValuesComeBackAsTheyWentIn() {
    Item item = new Item("é", Size.LARGE, null, List.of(new BigDecimal("-12345.5").setScale(18)));
    List<Cart> carts =
        List.of(
            new Cart(
                item,
                Arrays.asList(item, null, new Item("", Size.SMALL, 3, List.of())),
                Map.of("a", Arrays.asList(1, null), "b", List.of())),
            new Cart(null, List.of(), Map.of()));
    List<Cart> seen = new ArrayList<>();
    try (Engine engine = Engine.create()) {
      Input<Cart> input = engine.input(Cart.class);
      engine.queries(Shop.class).carts().subscribe(seen::add);
      engine.start();
      carts.forEach(input::add);
      engine.flush();
    }
    assertThat(seen).isEqualTo(carts);
  }

  @Test
  void namesAndExtraColumnsApplyToAFile() {
    try (Engine engine = Engine.create()) {
      assertThat(engine.queries(Shop.class).labels())
          .containsExactly(new Label(7, 2000, "parcels.json"));
    }
  }

  @Test
  void metadataIsRefusedWhereTheProgramFeedsTheTable() {
    try (Engine engine = Engine.create()) {
      engine.input(Parcel.class).add(new Parcel(1, 2));
      assertThatThrownBy(engine.queries(Shop.class)::labels).hasMessageContaining("'file.name'");
    }
  }

  @Test
  void aStringThatIsNoConstantIsRefused() {
    try (Engine engine = Engine.create()) {
      assertThatThrownBy(engine.queries(Shop.class)::huge)
          .hasMessageContaining("'HUGE' is not a constant of Size");
    }
  }

  @Test
  void anUnnamedRowAndAMultisetAreRead() {
    try (Engine engine = Engine.create()) {
      assertThat(engine.queries(Shop.class).built())
          .containsExactly(new Built(new Point(1, 2), Map.of(2, 1)));
    }
  }

  @Test
  void aMissingNestedFieldIsNotTakenForZero() {
    try (Engine engine = Engine.create()) {
      assertThatThrownBy(engine.queries(Shop.class)::pins)
          .hasMessageContaining("line 1, column `spot`: there is no value");
    }
  }
}
