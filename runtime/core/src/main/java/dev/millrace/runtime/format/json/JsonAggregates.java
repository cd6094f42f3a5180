package dev.millrace.runtime.format.json;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.format.TextValues;
import dev.millrace.runtime.type.Layout;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.SliceBuilder;
import dev.millrace.runtime.value.Tuples;
import dev.millrace.runtime.value.ValueException;
import dev.millrace.runtime.value.Wide;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the results of JSON_ARRAYAGG and JSON_OBJECTAGG, of strings, numbers and booleans. */
public final class JsonAggregates {
  private final SqlType type;
  private final TextValues values = new TextValues(ZoneOffset.UTC);
  private final SliceBuilder out = new SliceBuilder();
  private final SliceBuilder scalar = new SliceBuilder();
  private final Slice text = new Slice();
  private final Wide wide = new Wide();

  /** For a column of values, or for JSON_OBJECTAGG, of ROWs of a key and a value. */
  public JsonAggregates(List<SqlType> inputTypes, int column) {
    type = inputTypes.get(column);
  }

  public void writeArray(Slice elements, Column column, int row) {
    out.clear();
    out.append((byte) '[');
    for (int i = 0; i < Tuples.count(elements); i++) {
      writeValue(type, elements, i);
    }
    finish(']', column, row);
  }

  public void writeObject(Slice pairs, boolean omitsNulls, Column column, int row) {
    Map<String, Slice> members = new TreeMap<>();
    for (int i = 0; i < Tuples.count(pairs); i++) {
      Slice pair = Tuples.slice(pairs, i, new Slice());
      if (Tuples.isNull(pair, 0)) {
        throw new ValueException(
            "a key of JSON_OBJECTAGG is NULL\n  fix: leave such rows out, or use COALESCE");
      }
      if (omitsNulls && Tuples.isNull(pair, 1)) {
        continue;
      }
      String key = Tuples.slice(pair, 0, text).toString();
      if (members.put(key, pair) != null) {
        throw new ValueException(
            "JSON_OBJECTAGG has the key '" + key + "' twice\n  fix: GROUP BY the key first");
      }
    }
    out.clear();
    out.append((byte) '{');
    for (Slice pair : members.values()) {
      JsonWriter.quote(Tuples.slice(pair, 0, text), out).append((byte) ':');
      writeValue(type.child(1), pair, 1);
    }
    finish('}', column, row);
  }

  private void writeValue(SqlType valueType, Slice tuple, int index) {
    if (Tuples.isNull(tuple, index)) {
      out.append("null");
    } else if (valueType.layout() == Layout.SLICE) {
      JsonWriter.quote(Tuples.slice(tuple, index, text), out);
    } else if (valueType.layout() == Layout.WIDE) {
      writeScalar(valueType, Tuples.wide(tuple, index, wide).high, wide.low);
    } else {
      writeScalar(valueType, Tuples.word(tuple, index), 0);
    }
    out.append((byte) ',');
  }

  private void writeScalar(SqlType valueType, long word, long low) {
    scalar.clear();
    values.print(valueType, word, low, (byte) ' ', scalar);
    TypeKind kind = valueType.kind();
    if (kind.isFloating() && !Double.isFinite(Double.longBitsToDouble(word))) {
      JsonWriter.quote(scalar, out);
    } else if (kind.isFloating() || kind == TypeKind.DECIMAL) {
      // Flink spells these as BigDecimal does, unlike its json format: 9.0E+10.
      out.append(new BigDecimal(scalar.toString()).toString());
    } else {
      out.append(scalar);
    }
  }

  private void finish(char bracket, Column column, int row) {
    JsonWriter.close(bracket, out);
    column.clearNull(row);
    column.setSlice(row, out);
  }
}
