package dev.millrace.cli;

import dev.millrace.MillraceException;
import dev.millrace.codegen.diagnostic.SqlSpan;
import dev.millrace.runtime.connector.file.FileFailures;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the script that a command names. */
final class ScriptFile {
  private ScriptFile() {}

  static SqlSpan read(Path file) {
    try {
      return SqlSpan.of(Files.readString(file), file.toString());
    } catch (CharacterCodingException otherEncoding) {
      throw new MillraceException(
          file + " is not UTF-8 text\n  fix: save it with the encoding UTF-8", otherEncoding);
    } catch (IOException failure) {
      throw FileFailures.cannot("read", file, failure);
    }
  }
}
