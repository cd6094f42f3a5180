package dev.millrace.runtime.state;

import java.util.Arrays;

/** The pages that hold entries, tree nodes and timers. */
final class WordHeap extends Heap {
  private long[][] pages = new long[8][];

  long[] page(long address) {
    return pages[pageOf(address)];
  }

  long get(long address, int index) {
    return page(address)[offsetOf(address) + index];
  }

  void set(long address, int index, long value) {
    page(address)[offsetOf(address) + index] = value;
  }

  @Override
  void addPage(int index, int words) {
    if (index == pages.length) {
      pages = Arrays.copyOf(pages, index * 2);
    }
    pages[index] = new long[words];
  }

  @Override
  void dropPages() {
    pages = new long[8][];
  }
}
