package dev.millrace.runtime.over;

import dev.millrace.runtime.rank.SortedRows;

/** Where a row stands in its partition. Indexes count from the first row that is still kept. */
final class Place {
  int index;

  /** Negative if that row is no longer kept. */
  long firstPeer;

  int afterPeers;

  /** The rows that came before all those kept. */
  long dropped;

  long denseRank;

  /** Stands on a row, knowing nothing of the rows before it. */
  Place at(SortedRows rows, int row) {
    index = row;
    firstPeer = rows.firstPeer(row);
    afterPeers = rows.afterPeers(row);
    return this;
  }

  /** Finds the peers of the row at {@link #index}, if those of the row before have ended. */
  void findPeers(SortedRows rows) {
    if (index >= afterPeers) {
      firstPeer = index;
      afterPeers = rows.afterPeers(index);
      denseRank++;
    }
  }
}
