package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.BadRecordException;
import dev.millrace.runtime.format.Header;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Decides whether a file's first record names the columns, and if so which cell is which. */
final class CsvHeader {
  private final List<String> names;
  private final String key;
  private final boolean promised;

  CsvHeader(List<Field> fields, Options options) {
    this.names = Field.names(fields);
    this.key = options.key(CsvFormat.HEADER);
    this.promised = options.string(CsvFormat.HEADER).equals("true");
  }

  Header find(CsvLexer lexer, byte[] bytes, int from, int to) {
    List<String> cells = new ArrayList<>();
    int end;
    try {
      end = lexer.firstRecord(bytes, from, to, cells);
    } catch (BadRecordException malformed) {
      if (promised) {
        throw malformed;
      }
      return Header.NONE; // it is data, then, and the table's options say what becomes of it
    }
    List<Integer> order = order(cells);
    Set<Integer> named = new HashSet<>(order);
    named.remove(Projection.UNREAD);
    if (!promised
        && named.size() < names.size()
        && (named.size() < 2 || 2 * named.size() < Math.min(names.size(), cells.size()))) {
      return Header.NONE;
    }
    if (order.stream().filter(named::contains).count() > named.size()) {
      throw new BadRecordException(
          end - 1, null, "the header names a column twice", "rename one of the two");
    }
    boolean spaced =
        cells.size() > 1 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    boolean inPlace =
        IntStream.range(0, order.size())
            .allMatch(i -> order.get(i) == i || order.get(i) == Projection.UNREAD);
    if (cells.isEmpty() || (inPlace && cells.size() == names.size())) {
      return new Header(end - from, List.of(), spaced);
    } else if (named.size() == names.size()) {
      return new Header(end - from, order, spaced);
    }
    int missing =
        IntStream.range(0, names.size()).filter(i -> !named.contains(i)).min().orElseThrow();
    throw new BadRecordException(
        end - 1,
        null,
        "the header has no column `" + names.get(missing) + "`",
        "name the table's columns as the header does, or set '"
            + key
            + "' = 'false' if this line is data");
  }

  private List<Integer> order(List<String> cells) {
    List<String> loose = names.stream().map(CsvHeader::loose).toList();
    return cells.stream()
        .map(
            cell ->
                names.contains(cell)
                    ? names.indexOf(cell)
                    : cell.isBlank() ? Projection.UNREAD : loose.indexOf(loose(cell)))
        .toList();
  }

  /** So that {@code Order ID} and {@code orderId} both name {@code order_id}. */
  private static String loose(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "").replace("-", "");
  }
}
