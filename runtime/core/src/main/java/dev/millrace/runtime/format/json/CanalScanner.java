package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Kinds;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Projection;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Canal's messages, each of which holds all the rows that one statement changed. */
final class CanalScanner extends ChangeScanner {
  private static final List<String> MEMBERS = List.of("data", "old", "type", "database", "table");
  private static final int DATA = 0;
  private static final int OLD = 1;
  private static final int TYPE = 2;
  private static final int DATABASE = 3;
  private static final int TABLE = 4;

  /** Those after the first three change no row. */
  private static final List<String> OPERATIONS =
      List.of("INSERT", "UPDATE", "DELETE", "CREATE", "CINDEX", "DINDEX");

  private static final FieldNames OPERATION_INDEX = FieldNames.of(OPERATIONS);
  private static final int INSERT = 0;
  private static final int UPDATE = 1;
  private static final int DELETE = 2;

  private static final String NOT_CANAL = "check that Canal wrote it";

  private final @Nullable NameFilter databases;
  private final @Nullable NameFilter tables;

  CanalScanner(Projection projection, Options options, DecodeKernel kernel, ZoneId zone) {
    super(MEMBERS, projection, options, kernel, zone);
    this.databases = NameFilter.of(options, ChangeFormat.DATABASES);
    this.tables = NameFilter.of(options, ChangeFormat.TABLES);
  }

  @Override
  void readMessage() {
    if (!includes(databases, DATABASE) || !includes(tables, TABLE)) {
      return;
    }
    switch (operation(TYPE, OPERATION_INDEX, OPERATIONS)) {
      case INSERT -> images(firstOf(DATA, "the insert"), Kinds.INSERT);
      case DELETE -> images(firstOf(DATA, "the delete"), Kinds.DELETE);
      case UPDATE -> updates(firstOf(OLD, "the update"), firstOf(DATA, "the update"));
      default -> {}
    }
  }

  private void images(int first, byte kind) {
    int at = first;
    while (bytes[at] != ']') {
      at = nextMember(image(at, kind), ']');
    }
  }

  private void updates(int firstOld, int firstNew) {
    int changed = firstOld;
    int after = firstNew;
    while (bytes[changed] != ']' && bytes[after] != ']') {
      int changedEnd = skipValue(changed, 0);
      after = nextMember(update(changed, after), ']');
      changed = nextMember(changedEnd, ']');
    }
    if (bytes[changed] != bytes[after]) {
      throw malformed(start(), "the update's \"data\" and \"old\" differ in length", NOT_CANAL);
    }
  }

  private int firstOf(int member, String what) {
    int open = required(member, what, NOT_CANAL);
    if (bytes[open] != '[') {
      throw malformed(open, what + "'s \"" + MEMBERS.get(member) + "\" is not an array", NOT_CANAL);
    }
    return firstMember(open);
  }

  private boolean includes(@Nullable NameFilter filter, int member) {
    if (filter == null) {
      return true;
    }
    readScalar(required(member, "the message", NOT_CANAL), true);
    return filter.matches(bytes, textFrom, textTo);
  }
}
