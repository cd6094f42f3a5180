package dev.millrace.runtime.over;

import dev.millrace.runtime.state.EntryShape;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.type.SqlType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every OVER operator has. Its output is the input's columns, and then the calls. */
public record OverWindow(
    List<SqlType> inputTypes,
    List<Integer> keys,
    List<SortKey> order,
    Frame frame,
    List<OverCall> calls,
    @Nullable FrameAggregates aggregates) {

  List<SqlType> resultTypes() {
    return calls.stream().map(OverCall::type).toList();
  }

  List<SqlType> outputTypes() {
    return Stream.concat(inputTypes.stream(), resultTypes().stream()).toList();
  }

  boolean has(OverCall.Kind kind) {
    return calls.stream().anyMatch(call -> call.kind() == kind);
  }

  /** The furthest that a LAG (direction -1) or a LEAD (1) reaches, in rows. */
  int reach(int direction) {
    long furthest =
        calls.stream()
            .filter(call -> call.kind() == OverCall.Kind.NEIGHBOUR)
            .mapToLong(call -> call.amount() * direction)
            .reduce(0, Math::max);
    return (int) Math.min(furthest, Integer.MAX_VALUE);
  }

  /** A new shape, which begins with the kernel's fields unless each row has its own. */
  EntryShape shape() {
    return new EntryShape(
        aggregates == null || aggregates.perRow() ? List.of() : aggregates.aggregation().fields());
  }
}
