package dev.millrace.runtime.pattern;

import org.jspecify.annotations.Nullable;

/**
 * What a row must be to belong to a variable.
 *
 * @param flagColumn the boolean input column with the terms that read only the row, or {@link
 *     #NO_FLAG}
 * @param rest the other terms, if there are any
 * @param surelyHolds if true for one attempt that is deep in this variable, {@code rest} holds for
 *     them all; null if that can't be told
 * @param surelyFails likewise, {@code rest} fails for all that would enter from an earlier loop
 * @param depth the number of rows from which an attempt is deep in this variable
 * @param forgets whether deep attempts that began at the same row have the same future
 */
public record VariableDefinition(
    int flagColumn,
    @Nullable OperandFilter rest,
    @Nullable OperandFilter surelyHolds,
    @Nullable OperandFilter surelyFails,
    long depth,
    boolean forgets) {
  public static final int NO_FLAG = -1;
}
