package dev.millrace.codegen.emit.expr;

import static dev.millrace.codegen.emit.expr.CompiledCalc.batch;
import static dev.millrace.codegen.emit.expr.CompiledCalc.call;
import static dev.millrace.codegen.emit.expr.CompiledCalc.number;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.codegen.emit.SourceCompiler;
import dev.millrace.codegen.function.Form;
import dev.millrace.codegen.golden.JavacCompiler;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.typing.Calls;
import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;
import org.codehaus.janino.util.ClassFile;
import org.junit.jupiter.api.Test;

/** However large a query is, it compiles to methods that HotSpot will compile in turn. */
class LargeExpressionsTest {
  private static final int HUGE_METHOD_BYTES = 8_000;
  private static final SourceCompiler JAVAC = new JavacCompiler();
  private static final List<SqlType> INPUT =
      List.of(SqlType.INT, SqlType.STRING, SqlType.decimal(30, 4));
  private static final Expr N = new Expr.Ref(0, INPUT.get(0));
  private static final Expr S = new Expr.Ref(1, INPUT.get(1));
  private static final Expr D = new Expr.Ref(2, INPUT.get(2));

  private static Expr[] many(int count, IntFunction<Expr> each) {
    return IntStream.range(0, count).mapToObj(each).toArray(Expr[]::new);
  }

  private static List<String> run(Expr condition, Expr... projections) throws CompileException {
    Batch input = batch(INPUT, new String[] {"498", "k498", "1.5"}, new String[] {"-1", "", null});
    return run(new CompiledCalc(INPUT, condition, List.of(projections)), input);
  }

  private static List<String> run(CompiledCalc calc, Batch input) throws CompileException {
    SimpleCompiler janino = new SimpleCompiler();
    janino.setTargetVersion(11);
    janino.cook(calc.source);
    int longest =
        Stream.of(janino.getClassFiles())
            .flatMap(file -> file.methodInfos.stream())
            .flatMap(method -> Stream.of(method.getAttributes()))
            .mapToInt(part -> part instanceof ClassFile.CodeAttribute code ? code.code.length : 0)
            .max()
            .orElseThrow();
    assertThat(longest).isBetween(1, HUGE_METHOD_BYTES);

    List<String> rows = calc.rows(input);
    assertThat(calc.printed(calc.open(JAVAC, JobContext.builder().build()).apply(input)))
        .isEqualTo(rows);
    return rows;
  }

  @Test
  void aThousandColumns() throws CompileException {
    List<SqlType> types = Collections.nCopies(1000, SqlType.decimal(20, 1));
    String[] values = IntStream.range(0, 1000).mapToObj(String::valueOf).toArray(String[]::new);
    Expr[] sums = many(1000, i -> call("+", new Expr.Ref(i, types.get(i)), number(1)));
    assertThat(run(new CompiledCalc(types, null, List.of(sums)), batch(types, values)))
        .containsExactly(
            IntStream.rangeClosed(1, 1000)
                .mapToObj(i -> i + ".0")
                .collect(Collectors.joining(", ", "+I[", "]")));
  }

  @Test
  void aCaseOfFiveHundredBranches() throws CompileException {
    Expr[] branches =
        many(1001, i -> i % 2 == 0 && i < 1000 ? call("=", N, number(i / 2)) : number(i / 2));
    assertThat(run(null, call("CASE", branches))).containsExactly("+I[498]", "+I[500]");
  }

  @Test
  void anInOfTenThousand() throws CompileException {
    assertThat(
            run(
                null,
                call("IN", many(10_001, i -> i == 0 ? N : number(3L * i))),
                call("IN", many(10_001, i -> i == 0 ? S : Calls.text("k" + i))),
                call("IN", many(10_001, i -> i == 0 ? call("*", D, number(2)) : number(i)))))
        .containsExactly("+I[true, true, true]", "+I[false, false, null]");
  }

  @Test
  void longListsOfArguments() throws CompileException {
    assertThat(
            run(
                call("AND", many(400, i -> call("<>", call("+", N, number(i)), number(5)))),
                call("IN", many(400, i -> i == 0 ? N : call("*", D, number(i)))),
                call("CARDINALITY", call("ARRAY", many(400, i -> call("+", D, number(i))))),
                call("LENGTH", call("CONCAT", many(400, i -> call("+", N, number(1000 + i))))),
                call("COALESCE", many(400, i -> call("NULLIF", N, number(i < 399 ? 498 : 0))))))
        .containsExactly("+I[true, 400, 1600, 498]");
  }

  @Test
  void deepNesting() throws CompileException {
    Expr sum = D;
    for (int i = 0; i < 150; i++) {
      sum = call("+", call("MOD", N, number(497)), Form.CAST.call(D.type(), sum));
    }
    assertThat(run(null, sum)).containsExactly("+I[151.5000]", "+I[null]");
  }
}
