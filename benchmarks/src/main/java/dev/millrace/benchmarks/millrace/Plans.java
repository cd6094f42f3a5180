package dev.millrace.benchmarks.millrace;

import dev.millrace.benchmarks.nexmark.Query;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.codegen.session.Session;
import dev.millrace.runtime.exec.Job;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.JobPlan;
import java.util.List;

/** Compiles and runs queries over Nexmark's tables. */
public final class Plans {
  private Plans() {}

  public static JobPlan intoBlackhole(Query query) {
    return prepare(query.intoBlackhole());
  }

  static JobPlan intoResult(Query query) {
    return prepare(query.sql());
  }

  /** Shows the runtime's shared code other queries' kernels, as a user's JVM would have. */
  public static void runOthers(Replay input) {
    Query.others().forEach(other -> run(intoBlackhole(other), input.context()));
  }

  static void run(JobPlan plan, JobContext.Builder context) {
    try (Job job = Job.open(List.of(plan), context.build())) {
      job.run();
    }
  }

  private static JobPlan prepare(String statement) {
    Session session = new Session(JobContext.builder().build());
    for (String table : Query.tables("")) {
      session.execute(SqlSpan.of(table), (columns, updating) -> batch -> {});
    }
    return session.prepare(SqlSpan.of(statement)).load(new JaninoCompiler());
  }
}
