package dev.millrace.runtime.changelog;

import dev.millrace.runtime.batch.Batch;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.text.RowText;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.value.Slice;
import java.util.List;

/** Shows rows that are held in state, for messages. */
final class StoredRows {
  private StoredRows() {}

  static String text(Slice tuple, List<SqlType> types) {
    Batch batch = new Batch(types);
    batch.reserve(1);
    batch.size = 1;
    for (int i = 0; i < types.size(); i++) {
      RowCodec.decode(tuple, i, batch.columns[i], 0);
    }
    return RowText.row(batch, 0, types.size());
  }
}
