package dev.millrace.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RuntimeVersionTest {
  @Test
  void isTheVersionBeingBuilt() throws IOException {
    assertThat(Files.readString(Path.of("pom.xml")))
        .contains("<version>" + RuntimeVersion.current() + "</version>");
  }

  @Test
  void refusesCodeGeneratedForAnother() {
    assertThatThrownBy(() -> RuntimeVersion.require("0.0.1"))
        .hasMessageContainingAll("0.0.1", RuntimeVersion.current());
  }
}
