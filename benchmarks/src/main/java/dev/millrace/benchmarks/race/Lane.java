package dev.millrace.benchmarks.race;

import dev.millrace.benchmarks.nexmark.Query;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The JVM of a {@link Contender}. It works only while it is being asked something. */
final class Lane implements AutoCloseable {
  enum Request {
    REFUSAL,
    ANSWER,
    TIME
  }

  // Replies are marked, because a profiler or a collector's log may write to standard output too.
  static final String REPLY = "reply: ";
  static final String END = "end of reply";

  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms8g",
          "-Xmx8g",
          "-XX:+UseParallelGC",
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.util=ALL-UNNAMED");

  private final String engine;
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  Lane(String engine, String classPath, String mainClass, int events) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    Stream.of(System.getenv().getOrDefault("JAVA_OPTS", "").split("\\s+"))
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-cp", classPath, mainClass, Integer.toString(events)));
    this.engine = engine;
    this.process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    this.requests = process.outputWriter(StandardCharsets.UTF_8);
    this.replies = process.inputReader(StandardCharsets.UTF_8);
  }

  List<String> ask(Request request, Query query) throws IOException {
    requests.write(request + " " + query.name() + "\n");
    requests.flush();
    List<String> reply = new ArrayList<>();
    for (String line = replies.readLine(); !END.equals(line); line = replies.readLine()) {
      if (line == null) {
        throw new IOException(engine + " failed on " + query.name());
      } else if (line.startsWith(REPLY)) {
        reply.add(line.substring(REPLY.length()));
      } else {
        System.err.println(line);
      }
    }
    return reply;
  }

  /** Lets the JVM exit by itself, which is when a profiler writes its results. */
  @Override
  public void close() throws IOException {
    requests.close();
    replies.lines().forEach(System.err::println);
    process.onExit().join();
  }
}
