package dev.millrace.runtime.engine;

import dev.millrace.runtime.job.JobPlan;
import dev.millrace.runtime.type.SortKey;
import java.util.List;

/**
 * A {@code @Query} method, as the processor compiled it.
 *
 * @param name the interface and the method, for messages
 * @param key the result's columns that no update changes; empty if none are known
 * @param order the result's ORDER BY, which may use columns that the record leaves out
 */
public record CompiledQuery<T>(
    String name, JobPlan plan, RecordReader<T> reader, List<Integer> key, List<SortKey> order) {}
