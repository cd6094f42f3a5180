package dev.millrace.codegen.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.codegen.diagnostic.ErrorCode;
import dev.millrace.codegen.diagnostic.SqlException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.codegen.parse.Scripts;
import dev.millrace.codegen.session.Session;
import dev.millrace.runtime.connector.print.PrintSink;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs the cases of one file in one session, in one mode and one way. */
final class CaseRunner {
  private static final Pattern CHANGE = Pattern.compile("[+-][IUD]\\[.*]");

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, false, UTF_8);
  private final Path folder;
  private final Session session;

  /** The statements' {@code ${dir}} is {@code folder}. */
  CaseRunner(Path folder, String mode, Way way) {
    JobContext context =
        way.context().zone(ZoneId.of("UTC")).out(out).warnings(out::println).build();
    this.folder = folder;
    this.session =
        new Session(context, Settings.NONE.with(Settings.MODE.key(), mode), way.compiler());
  }

  /** Runs every statement, going on after a failure. A bug of ours never passes for a refusal. */
  Output run(List<String> lines) {
    printed.reset();
    List<String> errors = new ArrayList<>();
    String script = String.join("\n", lines).replace("${dir}", folder.toString());
    for (SqlSpan statement : Scripts.split(SqlSpan.of(script))) {
      try {
        session.execute(statement, (columns, updating) -> new PrintSink(out, "", columns.size()));
      } catch (SqlException failure) {
        if (failure.diagnostic().code().fault() == ErrorCode.Fault.OUR_BUG) {
          throw failure;
        }
        errors.add(failure.getMessage());
      }
    }
    return new Output(
        printed.toString(UTF_8).lines().filter(CHANGE.asMatchPredicate()).toList(), errors);
  }

  /** Runs a case and checks its answer. Its tables stay for later cases, but not its settings. */
  void verify(Case tested) {
    try {
      tested.check().verify(run(tested.sql()), tested.expected());
    } finally {
      run(
          tested.sql().stream()
              .filter(line -> line.startsWith("SET '"))
              .map(line -> "RE" + line.substring(0, line.indexOf('\'', "SET '".length())) + "';")
              .toList());
    }
  }
}
