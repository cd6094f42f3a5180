package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real {@code ./millrace}, through a symlink in another folder and in the C locale. */
@DisabledOnOs(OS.WINDOWS)
@DisabledIfSystemProperty(
    named = "quick",
    matches = ".*",
    disabledReason = "the launcher builds into the folders that a quick build is using")
class LauncherTest {
  @TempDir Path folder;

  @BeforeEach
  void linkLauncher() throws IOException {
    Files.createSymbolicLink(folder.resolve("millrace"), Path.of("../millrace").toRealPath());
    Files.writeString(folder.resolve("script.sql"), "SELECT 'zoë';");
  }

  @Test
  void twoStartAtOnceAndPrintOnlyTheResult() throws Exception {
    Process first = launch("", "script.sql");
    Process second = launch("", "script.sql");

    assertThat(output(first, 0)).isEqualTo("+I[zoë]\n");
    assertThat(output(second, 0)).isEqualTo("+I[zoë]\n");
  }

  @Test
  void usesTheClassArchiveAndTheCollectorThatJavaOptsPicks() throws Exception {
    assertThat(output(launch("-XX:+UseSerialGC -Xlog:gc,class+load", "script.sql"), 0))
        .contains("Using Serial", "dev.millrace.cli.Main source: shared objects file");
  }

  @Test
  void failsWithStatusOne() throws Exception {
    assertThat(output(launch("", "missing.sql"), 1)).startsWith("error: ").hasLineCount(1);
  }

  private Process launch(String javaOptions, String script) throws IOException {
    var builder = new ProcessBuilder("./millrace", "run", "--output", "changelog", script);
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("JAVA_OPTS", javaOptions);
    // The JVM announces these on standard error.
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    builder.environment().remove("JDK_JAVA_OPTIONS");
    return builder.directory(folder.toFile()).redirectErrorStream(true).start();
  }

  private static String output(Process process, int expectedStatus) throws Exception {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(expectedStatus);
    return output;
  }
}
