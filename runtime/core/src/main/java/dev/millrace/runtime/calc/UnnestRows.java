package dev.millrace.runtime.calc;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.operator.Operator;
import dev.millrace.runtime.operator.OperatorContext;
import dev.millrace.runtime.operator.OperatorSpec;
import dev.millrace.runtime.operator.Output;
import dev.millrace.runtime.operator.Rows;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import dev.millrace.runtime.value.Slice;
import dev.millrace.runtime.value.Tuples;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Gives a row for each element of an array or multiset, or each entry of a map. An element that is
 * a ROW is spread over columns. An integer stands for as many elements without a value.
 *
 * @param width how many of the output's columns are the input's
 * @param outer whether a row without elements is kept, with NULLs
 */
public record UnnestRows(
    List<SqlType> outputTypes, int width, int column, boolean withOrdinality, boolean outer)
    implements OperatorSpec {
  @Override
  public List<Integer> keys(int input) {
    return List.of();
  }

  @Override
  public Operator open(OperatorContext context) {
    context.output().repeatInputs(IntStream.range(0, width).boxed().toList());
    return new Worker(context.output());
  }

  private final class Worker implements Operator {
    private final Output output;
    private final SqlType type = outputTypes.get(column);
    private final int valuesEnd = outputTypes.size() - (withOrdinality ? 1 : 0);
    private final Slice collection = new Slice();
    private final Slice element = new Slice();
    private byte kind;
    private int cause;
    private int ordinal;

    Worker(Output output) {
      this.output = output;
    }

    @Override
    public int process(Rows rows, int from, int to) {
      Column collections = rows.batch.columns[column];
      int at = from;
      do {
        cause = rows.indexes[at++];
        kind = rows.batch.kinds[cause];
        ordinal = 0;
        if (!collections.isNull(cause)) {
          addElements(collections);
        }
        if (outer && ordinal == 0) {
          setNulls(output.add(kind, cause), outputTypes.size());
        }
      } while (at < to && !output.isFull());
      return at;
    }

    private void addElements(Column collections) {
      if (type.kind().isInteger()) {
        for (long left = collections.words[cause]; left > 0; left--) {
          add();
        }
        return;
      }
      int count = Tuples.count(collections.slice(cause, collection));
      if (type.kind() == TypeKind.ARRAY) {
        for (int i = 0; i < count; i++) {
          addElement(i);
        }
      } else if (type.kind() == TypeKind.MAP) {
        for (int i = 0; i < count; i += 2) {
          copy(collection, i, add());
        }
      } else {
        for (int i = 0; i < count; i += 2) {
          for (long left = Tuples.word(collection, i + 1); left > 0; left--) {
            addElement(i);
          }
        }
      }
    }

    private void addElement(int index) {
      int row = add();
      if (Tuples.isNull(collection, index)) {
        setNulls(row, valuesEnd);
      } else if (type.child(0).kind() == TypeKind.ROW) {
        copy(Tuples.slice(collection, index, element), 0, row);
      } else {
        copy(collection, index, row);
      }
    }

    private int add() {
      int row = output.add(kind, cause);
      ordinal++;
      if (withOrdinality) {
        output.column(valuesEnd).words[row] = ordinal;
      }
      return row;
    }

    private void copy(Slice tuple, int first, int row) {
      for (int i = width; i < valuesEnd; i++) {
        RowCodec.decode(tuple, first + i - width, output.column(i), row);
      }
    }

    private void setNulls(int row, int end) {
      for (int i = width; i < end; i++) {
        output.column(i).setNull(row);
      }
    }
  }
}
