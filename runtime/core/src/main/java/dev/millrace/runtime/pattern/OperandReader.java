package dev.millrace.runtime.pattern;

import dev.millrace.runtime.batch.Column;
import dev.millrace.runtime.batch.RowCodec;
import dev.millrace.runtime.operator.OperatorContext;

/** Reads the operands of the current key's attempts. */
final class OperandReader {
  private final KeyState state;
  private final RangeAccumulators[] aggregates;

  OperandReader(MatchRecognize spec, KeyState state, OperatorContext context) {
    this.state = state;
    aggregates =
        spec.aggregates().stream()
            .map(aggregate -> new RangeAccumulators(aggregate, spec.storedTypes(), state, context))
            .toArray(RangeAccumulators[]::new);
  }

  /** Writes an operand of an attempt whose rows end before {@code end}. */
  void read(Operand operand, Attempt attempt, long end, Column target, int row) {
    long from = attempt.from(operand.variable(), end);
    long to = attempt.to(operand.variable(), end);
    if (operand.readsColumn()) {
      long found =
          operand.kind() == Operand.Kind.FIRST
              ? from + operand.offset()
              : to - 1 - operand.offset();
      if (found < from || found >= to || found < operand.back()) {
        target.setNull(row);
      } else {
        RowCodec.decode(state.row(found - operand.back()), operand.index(), target, row);
      }
    } else if (operand.kind() == Operand.Kind.AGGREGATE) {
      aggregates[operand.index()].write(from, to, target, row);
    } else {
      target.words[row] =
          operand.kind() == Operand.Kind.SIZE ? to - from : state.get(state.lastTimeField);
    }
  }

  /** Call it before the key's rows up to {@code row} are dropped. */
  void dropBefore(long row) {
    for (RangeAccumulators aggregate : aggregates) {
      aggregate.dropBefore(row);
    }
  }
}
