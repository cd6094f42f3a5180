package dev.millrace.runtime.job;

/** What a query is compiled to. It holds no state, and may be run any number of times. */
public interface JobPlan {
  void wire(JobGraph graph);
}
