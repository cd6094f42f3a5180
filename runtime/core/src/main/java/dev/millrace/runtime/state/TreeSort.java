package dev.millrace.runtime.state;

import java.util.Arrays;

/**
 * Puts the elements of a tree in order, keeping its shape and leaving their payloads where they
 * are. A merge sort over flat arrays misses the cache far less than finding each one's place would.
 */
final class TreeSort {
  private final KeyedTable pieces;
  private final Nodes nodes;
  private final BlobHeap blobs;

  private long[] prefixes;
  private long[] elements;
  private long[] mergedPrefixes;
  private long[] mergedElements;
  private int next;

  private TreeSort(StateStore store, int size) {
    pieces = store.pieces();
    nodes = store.nodes;
    blobs = store.blobs;
    prefixes = new long[size];
    elements = new long[size];
    mergedPrefixes = new long[size];
    mergedElements = new long[size];
  }

  /** Equal elements keep their order. */
  static void sort(StateStore store, long root) {
    TreeSort sort = new TreeSort(store, store.nodes.count(root));
    sort.gather(root);
    sort.mergeRuns();
    sort.next = 0;
    sort.scatter(root);
  }

  private void gather(long node) {
    for (int i = 0; i < nodes.size(node); i++) {
      if (nodes.height(node) > 0) {
        gather(pieces.get(nodes.childEntry(node, i), 0));
      } else {
        prefixes[next] = nodes.get(node, i, Nodes.PREFIX);
        elements[next++] = nodes.get(node, i, Nodes.BLOB);
      }
    }
  }

  private void scatter(long node) {
    for (int i = 0; i < nodes.size(node); i++) {
      nodes.set(node, i, Nodes.PREFIX, prefixes[next]);
      if (nodes.height(node) > 0) {
        blobs.destroy(nodes.get(node, i, Nodes.BLOB));
        nodes.set(node, i, Nodes.BLOB, nodes.separator(elements[next]));
        long child = nodes.childEntry(node, i);
        pieces.touch(child);
        scatter(pieces.get(child, 0));
      } else {
        nodes.set(node, i, Nodes.BLOB, elements[next++]);
      }
    }
  }

  private void mergeRuns() {
    int size = prefixes.length;
    for (long run = 1; run < size; run *= 2) {
      for (long from = 0; from < size; from += 2 * run) {
        merge((int) from, (int) Math.min(size, from + run), (int) Math.min(size, from + 2 * run));
      }
      long[] spare = prefixes;
      prefixes = mergedPrefixes;
      mergedPrefixes = spare;
      spare = elements;
      elements = mergedElements;
      mergedElements = spare;
    }
  }

  private void merge(int from, int middle, int to) {
    int left = from;
    int right = middle;
    int at = from;
    if (middle < to && precedes(middle, middle - 1)) {
      for (; left < middle && right < to; at++) {
        int takesRight = precedes(right, left) ? 1 : 0;
        int taken = left + takesRight * (right - left);
        mergedPrefixes[at] = prefixes[taken];
        mergedElements[at] = elements[taken];
        right += takesRight;
        left += 1 - takesRight;
      }
    }
    copy(left, middle, at);
    copy(right, to, at + middle - left);
  }

  private void copy(int from, int to, int target) {
    System.arraycopy(prefixes, from, mergedPrefixes, target, to - from);
    System.arraycopy(elements, from, mergedElements, target, to - from);
  }

  private boolean precedes(int index, int other) {
    return prefixes[index] != prefixes[other]
        ? prefixes[index] < prefixes[other]
        : compareRests(elements[index], elements[other]) < 0;
  }

  private int compareRests(long blob, long other) {
    int from = BlobHeap.startOf(blob) + Integer.BYTES;
    int otherFrom = BlobHeap.startOf(other) + Integer.BYTES;
    return Arrays.compareUnsigned(
        blobs.page(blob),
        from,
        from + nodes.restLength(blob),
        blobs.page(other),
        otherFrom,
        otherFrom + nodes.restLength(other));
  }
}
