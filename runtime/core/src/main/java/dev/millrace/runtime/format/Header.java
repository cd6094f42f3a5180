package dev.millrace.runtime.format;

import java.util.List;

/**
 * What the start of a file says about the rest.
 *
 * @param length the bytes before the first record
 * @param order the field that each cell holds, or {@link Projection#UNREAD}; empty if the cells are
 *     in the table's order
 */
public record Header(int length, List<Integer> order) {
  public static final Header NONE = new Header(0, List.of());
}
