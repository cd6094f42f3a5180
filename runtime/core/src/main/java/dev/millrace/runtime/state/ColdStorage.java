package dev.millrace.runtime.state;

import java.util.function.Supplier;

/**
 * Where a job's state goes when it outgrows memory.
 *
 * @param budgetBytes a partition whose state is larger after a batch evicts it
 * @param tiers opens an empty tier for each partition of each operator
 */
public record ColdStorage(long budgetBytes, Supplier<ColdTier> tiers) {}
