package dev.millrace.samples.sales;

import dev.millrace.query.Appends;
import dev.millrace.query.Queries;
import dev.millrace.query.Query;
import dev.millrace.query.Updates;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;

/** Checked and compiled with the program: misspell a column, and the build says so. */
@Queries(tables = Order.class)
interface Sales {
  record UserTotal(String userId, long orders, BigDecimal total) {}

  record Minute(LocalDateTime windowStart, BigDecimal total) {}

  /** Rows may change, so {@code Appends} here would be a compile error. */
  @Query(
      """
      SELECT user_id, COUNT(*) AS orders, SUM(amount) AS total
      FROM orders WHERE amount >= :minimum GROUP BY user_id""")
  @SuppressWarnings("millrace:unbounded-state") // a row for each user
  Updates<UserTotal> totals(BigDecimal minimum);

  /** Each row is final, and comes when its window closes. */
  @Query(
      """
      SELECT window_start, SUM(amount) AS total
      FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
      GROUP BY window_start, window_end""")
  Appends<Minute> perMinute();

  /** A batch query, which runs when it is called. */
  @Query("SELECT * FROM orders ORDER BY amount DESC LIMIT 10")
  List<Order> largest();
}
