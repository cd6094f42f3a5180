package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Projection;
import java.time.ZoneId;
import java.util.List;

/** Reads Maxwell's messages, which hold one row, and for an update the old values that changed. */
final class MaxwellScanner extends ChangeScanner {
  private static final List<String> MEMBERS = List.of("data", "old", "type");
  private static final int DATA = 0;
  private static final int OLD = 1;
  private static final int TYPE = 2;

  /** Those after the first four change no row. */
  private static final List<String> OPERATIONS =
      List.of(
          "insert",
          "update",
          "delete",
          "bootstrap-insert",
          "bootstrap-start",
          "bootstrap-complete");

  private static final FieldNames OPERATION_INDEX = FieldNames.of(OPERATIONS);
  private static final int INSERT = 0;
  private static final int UPDATE = 1;
  private static final int DELETE = 2;
  private static final int BOOTSTRAP = 3;

  private static final String NOT_MAXWELL = "check that Maxwell wrote it";

  MaxwellScanner(Projection projection, Options options, DecodeKernel kernel, ZoneId zone) {
    super(MEMBERS, projection, options, kernel, zone);
  }

  @Override
  void readMessage() {
    switch (operation(TYPE, OPERATION_INDEX, OPERATIONS)) {
      case INSERT, BOOTSTRAP -> image(required(DATA, "the insert", NOT_MAXWELL), Kinds.INSERT);
      case DELETE -> image(required(DATA, "the delete", NOT_MAXWELL), Kinds.DELETE);
      case UPDATE ->
          update(
              required(
                  OLD, "the update", "have the database log whole rows (binlog_row_image = FULL)"),
              required(DATA, "the update", NOT_MAXWELL));
      default -> {}
    }
  }
}
