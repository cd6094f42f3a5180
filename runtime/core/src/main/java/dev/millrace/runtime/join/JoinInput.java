package dev.millrace.runtime.join;

import dev.millrace.runtime.type.SqlType;
import java.util.List;

/**
 * One input of a join.
 *
 * @param keys the columns that must equal the other input's
 * @param required the columns in which a NULL means that the row matches nothing
 * @param tested the columns that the residual condition reads
 */
public record JoinInput(
    List<SqlType> types,
    List<Integer> keys,
    List<Integer> required,
    List<Integer> tested,
    Extent extent,
    boolean updates) {}
