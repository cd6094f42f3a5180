package dev.millrace.codegen.property;

import dev.millrace.runtime.batch.Kinds;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/**
 * What happens to a table at once: an insert, a delete, both halves of an update, or its emptying.
 *
 * @param endsRun whether the source's run ends here, where runs hold several steps
 */
record Step(Table table, List<Change> changes, boolean endsRun) {
  /** A row, with its time in milliseconds. Any of k, s, v and d may be null. */
  record Row(long id, Integer k, String s, Long v, BigDecimal d, long ts) {
    List<Object> values() {
      return Arrays.asList(id, k, s, v, d, ts);
    }
  }

  record Change(byte kind, Row row) {
    @Override
    public String toString() {
      return Kinds.symbol(kind) + row.values();
    }
  }

  @Override
  public String toString() {
    return table.sqlName() + " " + changes + (endsRun ? " ;" : "");
  }
}
