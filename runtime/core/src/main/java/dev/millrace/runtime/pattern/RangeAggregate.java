package dev.millrace.runtime.pattern;

import dev.millrace.runtime.aggregate.Aggregation;
import dev.millrace.runtime.job.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate call over the rows of a variable.
 *
 * @param columns the stored columns that the call reads
 * @param arguments computes the arguments from those; null if they are the arguments
 * @param retracts whether the kernel can take rows back
 * @param inCondition whether a condition reads it, rather than a measure
 */
public record RangeAggregate(
    List<Integer> columns,
    @Nullable Transform arguments,
    Aggregation aggregation,
    boolean retracts,
    boolean inCondition) {}
