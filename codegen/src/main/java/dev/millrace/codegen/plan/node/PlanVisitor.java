package dev.millrace.codegen.plan.node;

/** Has no defaults, so that javac lists every pass that a new node needs. */
public interface PlanVisitor<R> {
  R scan(Scan scan);

  R values(Values values);

  R calc(Calc calc);

  R assignWatermark(AssignWatermark assign);

  R aggregate(Aggregate aggregate);

  R windowAssign(WindowAssign assign);

  R windowAggregate(WindowAggregate aggregate);

  R over(Over over);

  R sort(Sort sort);

  R topN(TopN topN);

  R write(Write write);
}
