package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Projection;
import java.time.ZoneId;
import java.util.List;

/** Reads Debezium's messages, which hold the whole row before and after a change. */
final class DebeziumScanner extends ChangeScanner {
  private static final List<String> MEMBERS = List.of("before", "after", "op", "payload");
  private static final int BEFORE = 0;
  private static final int AFTER = 1;
  private static final int OP = 2;
  private static final int PAYLOAD = 3;

  private static final List<String> OPERATIONS = List.of("u", "d", "c", "r");
  private static final FieldNames OPERATION_INDEX = FieldNames.of(OPERATIONS);
  private static final int UPDATE = 0;
  private static final int DELETE = 1;

  private static final String LOG_OLD_ROWS =
      "have the database log whole rows (in PostgreSQL, REPLICA IDENTITY FULL)";
  private static final String NOT_DEBEZIUM = "check that Debezium wrote it";

  private final boolean wrapped;
  private final String wrappedKey;

  DebeziumScanner(Projection projection, Options options, DecodeKernel kernel, ZoneId zone) {
    super(MEMBERS, projection, options, kernel, zone);
    this.wrapped = options.flag(ChangeFormat.SCHEMA_INCLUDED);
    this.wrappedKey = options.key(ChangeFormat.SCHEMA_INCLUDED);
  }

  @Override
  void readMessage() {
    if (wrapped && member(PAYLOAD) != ABSENT) {
      findMembers(member(PAYLOAD));
    } else if (wrapped && hasNull(PAYLOAD)) {
      return; // a tombstone
    } else if (wrapped) {
      throw malformed(start(), "the message has no \"payload\"", "remove '" + wrappedKey + "'");
    } else if (member(OP) == ABSENT && member(PAYLOAD) != ABSENT) {
      throw malformed(
          start(), "the change is wrapped in a \"payload\"", "set '" + wrappedKey + "' = 'true'");
    }
    switch (operation(OP, OPERATION_INDEX, OPERATIONS)) {
      case UPDATE -> {
        image(required(BEFORE, "the update", LOG_OLD_ROWS), Kinds.UPDATE_BEFORE);
        image(required(AFTER, "the update", NOT_DEBEZIUM), Kinds.UPDATE_AFTER);
      }
      case DELETE -> image(required(BEFORE, "the delete", LOG_OLD_ROWS), Kinds.DELETE);
      default -> image(required(AFTER, "the insert", NOT_DEBEZIUM), Kinds.INSERT);
    }
  }
}
