package dev.millrace.codegen.emit.expr;

import static dev.millrace.codegen.emit.expr.CompiledCalc.call;
import static dev.millrace.codegen.emit.expr.CompiledCalc.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.codegen.function.Form;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.function.Decimals;
import dev.millrace.runtime.job.Transformer;
import dev.millrace.runtime.text.RowText;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.ValueException;
import dev.millrace.runtime.value.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds generated DECIMAL arithmetic, in one word and in two, against BigDecimal. */
class DecimalArithmeticTest {
  private static final String FAILS = "fails";

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({
    "5,2,4,3",
    "9,0,8,8",
    "18,2,18,17",
    "19,0,4,3",
    "24,3,10,0",
    "38,18,38,18",
    "38,0,38,38",
    "38,10,12,2",
    "30,29,20,0",
    "38,37,38,0"
  })
  void agreesWithBigDecimal(int precisionOfA, int scaleOfA, int precisionOfB, int scaleOfB) {
    List<SqlType> types =
        List.of(SqlType.decimal(precisionOfA, scaleOfA), SqlType.decimal(precisionOfB, scaleOfB));
    Expr a = new Expr.Ref(0, types.get(0));
    Expr b = new Expr.Ref(1, types.get(1));
    Map<Expr, BinaryOperator<BigDecimal>> operations = new LinkedHashMap<>();
    operations.put(call("+", a, b), BigDecimal::add);
    operations.put(call("-", a, b), BigDecimal::subtract);
    operations.put(call("*", a, b), BigDecimal::multiply);
    operations.put(call("/", a, b), (x, y) -> x.divide(y, 100, RoundingMode.DOWN));
    operations.put(call("MOD", a, b), BigDecimal::remainder);
    operations.put(call("ABS", call("NEGATE", a)), (x, y) -> x.abs());
    operations.put(call("FLOOR", a), (x, y) -> x.setScale(0, RoundingMode.FLOOR));
    operations.put(call("CEIL", a), (x, y) -> x.setScale(0, RoundingMode.CEILING));
    operations.put(call("ROUND", a, number(1)), (x, y) -> x.setScale(1, RoundingMode.HALF_UP));
    operations.put(call("ROUND", a, number(-2)), (x, y) -> x.setScale(-2, RoundingMode.HALF_UP));
    operations.put(Form.CAST.call(b.type(), a), (x, y) -> x);
    operations.put(
        Form.CAST.call(b.type(), Form.CAST.call(SqlType.DOUBLE, a)),
        (x, y) -> BigDecimal.valueOf(x.doubleValue()));
    operations.put(
        Form.CAST.call(SqlType.decimal(1, 0), call("<", a, b)),
        (x, y) -> x.compareTo(y) < 0 ? BigDecimal.ONE : BigDecimal.ZERO);

    operations.forEach(
        (expr, reference) -> {
          Transformer calc = new CompiledCalc(types, null, List.of(expr)).open();
          for (int i = 0; i < 500; i++) {
            BigDecimal x = any(a.type());
            BigDecimal y = any(b.type());
            assertThat(computed(calc, types, x, y))
                .as("%s of %s and %s", expr, x, y)
                .isEqualTo(expected(() -> reference.apply(x, y), expr.type()));
          }
        });
  }

  @Test
  void sumsAndAveragesIn128Bits() {
    SqlType type = SqlType.decimal(30, 0);
    long[] sum = new long[3];
    BigDecimal total = BigDecimal.ZERO;
    for (int count = 1; count < 2000; count++) {
      BigDecimal value = any(type);
      Wide wide = Decimals.fromBigDecimal(value, type, new Wide());
      if (count % 3 == 0) {
        Decimals.subtractFrom(sum, 1, wide.high, wide.low);
        total = total.subtract(value);
      } else {
        Decimals.addTo(sum, 1, wide.high, wide.low);
        total = total.add(value);
      }
      assertThat(Decimals.toBigDecimal(Decimals.average(sum[1], sum[2], count, 4, wide), 4))
          .isEqualTo(total.divide(BigDecimal.valueOf(count), 4, RoundingMode.HALF_UP));
    }
  }

  @Test
  void aSumStopsAt38Digits() {
    Wide most =
        Decimals.fromBigDecimal(new BigDecimal("9".repeat(38)), SqlType.decimal(38, 0), new Wide());
    long[] sum = {most.high, most.low};
    assertThatThrownBy(() -> Decimals.addTo(sum, 0, 0, 1)).isInstanceOf(ValueException.class);
    assertThatThrownBy(() -> Decimals.addTo(sum, 0, most.high, most.low))
        .isInstanceOf(ValueException.class);
  }

  /** Of any length, and often made of the digits that carry and tie. */
  private BigDecimal any(SqlType type) {
    String alphabet = List.of("0123456789", "9", "05", "49").get(random.nextInt(4));
    StringBuilder digits = new StringBuilder(random.nextBoolean() ? "0" : "-0");
    for (int i = random.nextInt(type.precision() + 1); i > 0; i--) {
      digits.append(alphabet.charAt(random.nextInt(alphabet.length())));
    }
    return new BigDecimal(new BigInteger(digits.toString()), type.scale());
  }

  private static String expected(Supplier<BigDecimal> exact, SqlType type) {
    try {
      BigDecimal rounded = exact.get().setScale(type.scale(), RoundingMode.HALF_UP);
      return rounded.precision() > type.precision() ? FAILS : rounded.toString();
    } catch (ArithmeticException divisionByZero) {
      return FAILS;
    }
  }

  private static String computed(Transformer calc, List<SqlType> types, BigDecimal... values) {
    Batch input = new Batch(types);
    input.reserve(1);
    input.size = 1;
    for (int i = 0; i < values.length; i++) {
      Wide wide = Decimals.fromBigDecimal(values[i], types.get(i), new Wide());
      if (types.get(i).layout() == Layout.WIDE) {
        input.columns[i].setWide(0, wide);
      } else {
        input.columns[i].words[0] = wide.low;
      }
    }
    try {
      return RowText.value(calc.apply(input).columns[0], 0);
    } catch (ValueException failure) {
      return FAILS;
    }
  }
}
