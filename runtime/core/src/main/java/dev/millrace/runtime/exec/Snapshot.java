package dev.millrace.runtime.exec;

import dev.millrace.runtime.state.EntryKeys;
import java.util.List;

/**
 * All that a job remembers between two rounds. The same plans go on from it, at any thread count.
 *
 * @param counters the positions, watermarks and row counts of sources and stages
 * @param operators the state of each operator, in the order of the plans
 */
public record Snapshot(List<Long> counters, List<Entries> operators) {
  /** Stored entries, as {@link EntryKeys} describes. */
  public record Entries(List<byte[]> keys, List<byte[]> values) {}
}
