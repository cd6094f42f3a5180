package dev.millrace.runtime.state;

import java.util.Arrays;

/** The pages that hold entries, tree nodes and timers. */
final class WordHeap extends Heap {
  private long[][] pages = noPages();

  long[] page(long address) {
    return pages[pageOf(address)];
  }

  long get(long address, int index) {
    return page(address)[offsetOf(address) + index];
  }

  void set(long address, int index, long value) {
    page(address)[offsetOf(address) + index] = value;
  }

  /** Reads a word of each block, only to bring it into the cache. An address may be zero. */
  long fetch(long[] addresses, int from, int to, int index) {
    long[][] all = pages;
    long sum = 0;
    for (int i = from; i < to; i++) {
      long[] page = all[pageOf(addresses[i])];
      sum += page[Math.min(offsetOf(addresses[i]) + index, page.length - 1)];
    }
    return sum;
  }

  private static long[][] noPages() {
    return new long[][] {new long[1]};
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
    pages = noPages();
  }
}
