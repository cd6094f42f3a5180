package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.BadRecordException;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.type.TypeKind;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a JSON value, however it is spelt, as any SQL type. */
abstract class JsonValueReader extends JsonLexer {
  private final @Nullable JsonShape[] shapes;
  private final @Nullable String failOnMissingKey;

  /** The column of the batch that is being read, for messages. */
  private int column;

  JsonValueReader(Projection projection, Options options, ZoneId zone) {
    super(projection, options, zone);
    failOnMissingKey =
        options.flag(JsonFormat.FAIL_ON_MISSING) ? options.key(JsonFormat.FAIL_ON_MISSING) : null;
    shapes = new JsonShape[projection.columns().size()];
    for (int index : decoded) {
      shapes[index] = JsonShape.of(projection.field(index).type());
    }
  }

  @Override
  public int value(int at, int column) {
    this.column = column;
    return read(skipSpaces(at), shapes[column], columns[column], row());
  }

  /** Answers a field that an object lacks. */
  final void storeMissing(int at, int column, String name, Column target, int targetRow) {
    if (failOnMissingKey != null) {
      throw new BadRecordException(
          at,
          null,
          "the object has no field \"" + name + "\"",
          "add it, or remove '" + failOnMissingKey + "'");
    }
    storeNull(at, column, target, targetRow);
  }

  private int read(int at, @Nullable JsonShape shape, Column target, int targetRow) {
    byte first = bytes[at];
    TypeKind kind = target.type.kind();
    if (shape != null && first == (kind == TypeKind.ARRAY ? '[' : '{')) {
      shape.value.begin();
      int close =
          kind == TypeKind.ARRAY
              ? readArray(at, shape)
              : kind == TypeKind.ROW ? readRow(at, shape) : readMap(at, shape);
      target.setSlice(targetRow, shape.value.build());
      return close + 1;
    }
    boolean bracketed = first == '{' || first == '[';
    int next = bracketed ? skipValue(at, 0) : readScalar(at, shape == null);
    if (first == 'n') {
      storeNull(next, column, target, targetRow);
    } else if (bracketed && kind.isString()) {
      store(at, compact(at, next), next, column, target, targetRow);
    } else if (bracketed || shape != null || (kind.isBinary() && first != '"')) {
      reject(
          next,
          column,
          target,
          targetRow,
          Ascii.quote(bytes, at, next) + " is not of type " + target.type);
    } else {
      store(textFrom, textTo, next, column, target, targetRow);
    }
    return next;
  }

  private int readArray(int open, JsonShape shape) {
    int at = firstMember(open);
    while (bytes[at] != ']') {
      at = nextMember(readPart(at, shape, 0), ']');
      shape.value.add(0);
    }
    return at;
  }

  private int readMap(int open, JsonShape shape) {
    int at = firstMember(open);
    while (bytes[at] != '}') {
      at = readKey(at, true);
      store(textFrom, textTo, at, column, shape.value.part(0), 0);
      shape.value.add(0);
      at = nextMember(readPart(at, shape, 1), '}');
      shape.value.add(1);
    }
    return at;
  }

  private int readRow(int open, JsonShape shape) {
    Arrays.fill(shape.given, false);
    int at = firstMember(open);
    while (bytes[at] != '}') {
      at = readKey(at, true);
      int field = shape.names.indexOf(bytes, textFrom, textTo);
      if (field >= 0) {
        shape.given[field] = true;
      }
      at = nextMember(field >= 0 ? readPart(at, shape, field) : skipValue(at, 0), '}');
    }
    for (int field = 0; field < shape.given.length; field++) {
      if (!shape.given[field]) {
        storeMissing(at, column, shape.type.fields().get(field).name(), shape.value.part(field), 0);
      }
      shape.value.add(field);
    }
    return at;
  }

  private int readPart(int at, JsonShape shape, int index) {
    return read(at, shape.parts[index], shape.value.part(index), 0);
  }
}
