package dev.millrace.samples.sales;

import dev.millrace.query.Decimal;
import dev.millrace.query.DynamicTable;
import dev.millrace.query.Nullable;
import dev.millrace.query.Watermark;
import java.math.BigDecimal;
import java.time.LocalDateTime;

/** The table {@code orders}. It is read from the file unless the program feeds it. */
@DynamicTable(
    name = "orders",
    options = {"connector=filesystem", "path=orders.json", "format=json"})
record Order(
    long orderId,
    String userId,
    @Decimal(precision = 10, scale = 2) BigDecimal amount,
    @Nullable String coupon,
    @Watermark(delay = "5s") LocalDateTime ts) {}
