package dev.millrace.codegen.session;

import com.palantir.javapoet.ClassName;
import dev.millrace.MillraceException;
import dev.millrace.codegen.catalog.Catalog;
import dev.millrace.codegen.diagnostic.Diagnostic;
import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.emit.JobCompiler;
import dev.millrace.codegen.emit.JobSource;
import dev.millrace.codegen.emit.SourceCompiler;
import dev.millrace.codegen.janino.JaninoCompiler;
import dev.millrace.codegen.plan.CatalogChanges;
import dev.millrace.codegen.plan.PlanOptions;
import dev.millrace.codegen.plan.Planner;
import dev.millrace.codegen.plan.Statement;
import dev.millrace.codegen.plan.node.Write;
import dev.millrace.runtime.exec.Job;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.JobGraph;
import dev.millrace.runtime.job.JobPlan;
import dev.millrace.runtime.job.Settings;
import java.util.List;
import java.util.function.Supplier;

/** A catalog and settings, and the statements that run against them, one at a time. */
public final class Session {
  private static final ClassName JOB_CLASS = ClassName.get("dev.millrace.generated", "Query");

  private final Catalog catalog = new Catalog();
  private final JobContext base;
  private final Settings defaults;
  private final SourceCompiler compiler;
  private Settings overrides = Settings.NONE;

  /** A streaming session that compiles with Janino. */
  public Session(JobContext base) {
    this(base, Settings.NONE, new JaninoCompiler());
  }

  /**
   * @param base what jobs run with, where the settings are silent
   * @param defaults the settings that RESET goes back to
   */
  public Session(JobContext base, Settings defaults, SourceCompiler compiler) {
    this.base = base;
    this.defaults = defaults;
    this.compiler = compiler;
  }

  /**
   * Carries out one of the statements that {@code Scripts.split} gives, and waits for its job.
   *
   * @throws SqlException if it is refused or fails, always with its position
   */
  public void execute(SqlSpan text, ResultListener results) {
    guarded(
        text,
        () -> {
          execute(Planner.plan(catalog, text), results);
          return text;
        });
  }

  /**
   * Compiles a query, an INSERT, a statement set or the insert of a CREATE TABLE AS, without
   * running it or changing the catalog. A query writes to {@link JobGraph#RESULT}.
   */
  public JobSource prepare(SqlSpan text) {
    return guarded(text, () -> compile(Planner.plan(catalog, text)));
  }

  /** What a job that started now would run with. */
  public JobContext.Builder context() {
    return settings().applyTo(base);
  }

  private void execute(Statement statement, ResultListener results) {
    if (statement instanceof Statement.Query) {
      JobSource job = compile(statement);
      show(job.load(compiler), job.updates(), results);
    } else if (statement instanceof Statement.Insert
        || statement instanceof Statement.StatementSet) {
      run(compile(statement).load(compiler), context());
    } else if (statement instanceof Statement.Explain explain) {
      List<String> lines =
          JobCompiler.explain(
              writes(explain.statement()), planOptions(), JOB_CLASS, explain.withSource());
      show(new TextResult("plan", lines), false, results);
    } else if (statement instanceof Statement.CreateTableAs create) {
      createTableAs(create);
    } else if (statement instanceof Statement.CatalogChange change) {
      CatalogChanges.apply(catalog, change);
    } else {
      configure(statement);
    }
  }

  /** A table whose query fails is not left behind. */
  private void createTableAs(Statement.CreateTableAs statement) {
    Statement.CreateTable create = statement.create();
    if (CatalogChanges.apply(catalog, create)) {
      try {
        run(compile(statement).load(compiler), context());
      } catch (RuntimeException failure) {
        catalog.remove(create.name(), create.temporary());
        throw failure;
      }
    }
  }

  private void configure(Statement statement) {
    try {
      if (statement instanceof Statement.Set set) {
        overrides = overrides.with(set.key(), set.value());
      } else {
        String key = ((Statement.Reset) statement).key();
        overrides = key == null ? Settings.NONE : overrides.without(key);
      }
    } catch (MillraceException refusal) {
      throw Diagnostic.error(ErrorCode.INVALID_SETTING, statement.span())
          .message("%s", String.valueOf(refusal.getMessage()))
          .exception();
    }
  }

  private Settings settings() {
    return overrides.over(defaults);
  }

  private PlanOptions planOptions() {
    Settings settings = settings();
    return new PlanOptions(settings.isBatch(), settings.nettedRows(), settings.changesRepeat());
  }

  private JobSource compile(Statement statement) {
    return JobCompiler.compile(writes(statement), planOptions(), JOB_CLASS);
  }

  private static List<Write> writes(Statement statement) {
    if (statement instanceof Statement.Query query) {
      return List.of(JobCompiler.toResult(query.plan()));
    } else if (statement instanceof Statement.Insert insert) {
      return List.of(insert.plan());
    } else if (statement instanceof Statement.StatementSet set) {
      return set.plans();
    } else if (statement instanceof Statement.CreateTableAs create) {
      return writes(create.insert());
    }
    throw Diagnostic.error(ErrorCode.INVALID_QUERY, statement.span())
        .message("only a query or an INSERT is a job")
        .exception();
  }

  private void show(JobPlan plan, boolean updating, ResultListener results) {
    run(
        plan,
        context()
            .sink(JobGraph.RESULT, (table, context) -> results.open(table.physical(), updating)));
  }

  private static void run(JobPlan plan, JobContext.Builder context) {
    try (Job job = Job.open(List.of(plan), context.build())) {
      job.run();
    }
  }

  private static <T> T guarded(SqlSpan text, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException refusal) {
      boolean placed =
          refusal.diagnostics().stream().noneMatch(diagnostic -> diagnostic.span().isNone());
      throw placed
          ? refusal
          : new SqlException(
              refusal.diagnostics().stream().map(diagnostic -> diagnostic.orAt(text)).toList());
    } catch (MillraceException failure) {
      SqlException failed =
          Diagnostic.error(ErrorCode.JOB_FAILED, text)
              .message("%s", String.valueOf(failure.getMessage()))
              .exception();
      failed.addSuppressed(failure);
      throw failed;
    } catch (RuntimeException | LinkageError bug) {
      throw SqlException.internal(text, bug);
    }
  }
}
