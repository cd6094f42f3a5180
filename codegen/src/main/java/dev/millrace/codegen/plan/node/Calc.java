package dev.millrace.codegen.plan.node;

import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.plan.expr.Expr;
import dev.millrace.codegen.plan.expr.Exprs;
import dev.millrace.runtime.type.Field;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the rows for which the condition is true, and computes their projections. */
public record Calc(
    PlanNode input,
    @Nullable Expr condition,
    List<Expr> projections,
    List<String> names,
    SqlSpan span)
    implements PlanNode {
  public Calc {
    projections = List.copyOf(projections);
    names = List.copyOf(names);
    if (names.size() != projections.size()) {
      throw new IllegalArgumentException("each projection needs one name");
    }
  }

  public static Calc filter(PlanNode input, @Nullable Expr condition, SqlSpan span) {
    List<Field> fields = input.fields();
    return new Calc(input, condition, Exprs.refs(fields), Field.names(fields), span);
  }

  /** Some of the input's columns, by new names. */
  public static Calc select(PlanNode input, List<Integer> columns, List<String> names) {
    List<Expr> refs = Exprs.refs(input.fields());
    return new Calc(input, null, columns.stream().map(refs::get).toList(), names, input.span());
  }

  /** The projections and the condition. */
  public List<Expr> exprs() {
    return Stream.concat(projections.stream(), Stream.ofNullable(condition)).toList();
  }

  @Override
  public List<Field> fields() {
    return IntStream.range(0, projections.size())
        .mapToObj(i -> new Field(names.get(i), projections.get(i).type()))
        .toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Calc(inputs.get(0), condition, projections, names, span);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.calc(this);
  }
}
