package dev.millrace.samples.sales;

import dev.millrace.query.Engine;
import dev.millrace.query.Input;
import dev.millrace.query.View;
import dev.millrace.samples.sales.Sales.UserTotal;
import java.math.BigDecimal;
import java.time.LocalDateTime;

/** Feeds a few orders to a live view, a window and a batch query. */
public final class SalesReport {
  private static final LocalDateTime NOON = LocalDateTime.of(2024, 3, 1, 12, 0);

  private SalesReport() {}

  public static void main(String[] args) {
    try (Engine engine = Engine.create()) {
      Input<Order> orders = engine.input(Order.class);
      Sales sales = engine.queries(Sales.class);
      View<String, UserTotal> totals = sales.totals(BigDecimal.TEN).view(UserTotal::userId);
      sales.perMinute().subscribe(System.out::println);
      engine.start();

      orders.add(new Order(1, "u01", new BigDecimal("25.00"), null, NOON.plusSeconds(10)));
      orders.add(new Order(2, "u02", new BigDecimal("4.50"), "SPRING", NOON.plusSeconds(40)));
      orders.add(new Order(3, "u01", new BigDecimal("12.25"), null, NOON.plusSeconds(70)));
      engine.flush(); // the third order has closed the first minute

      System.out.println(totals.get("u01").orElseThrow());
      System.out.println("largest: " + sales.largest().get(0));
      engine.finish(); // closes the second minute
    }
  }
}
