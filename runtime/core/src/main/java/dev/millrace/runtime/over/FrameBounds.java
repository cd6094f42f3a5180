package dev.millrace.runtime.over;

import dev.millrace.runtime.key.OrderCodec;
import dev.millrace.runtime.key.OrderKey;
import dev.millrace.runtime.rank.SortedRows;
import dev.millrace.runtime.type.SortKey;
import dev.millrace.runtime.value.Tuples;
import java.util.List;

/** Finds the indexes at which the frame of a row starts and ends. */
final class FrameBounds {
  private final SortedRows rows;
  private final Frame frame;
  private final List<SortKey> order;
  private final OrderKey edge = new OrderKey();

  FrameBounds(SortedRows rows, Frame frame, List<SortKey> order) {
    this.rows = rows;
    this.frame = frame;
    this.order = order;
  }

  int start(Place place) {
    if (frame.startsUnbounded()) {
      return 0;
    } else if (frame.rows()) {
      return within(place.index, frame.from());
    }
    return frame.from() == 0 || isNull(place) ? (int) place.firstPeer : search(place, frame.from());
  }

  /** The index after the frame's last row. It may come before the start of an empty frame. */
  int end(Place place) {
    if (frame.endsUnbounded()) {
      return rows.list.size();
    } else if (frame.rows()) {
      return within(place.index, frame.to() + 1);
    }
    return frame.to() == 0 || isNull(place) ? place.afterPeers : search(place, frame.to() + 1);
  }

  private int within(int index, long distance) {
    return (int) (index + Math.max(-index, Math.min(distance, rows.list.size() - index)));
  }

  /** A NULL is at no distance from any value, so its frame ends at the other NULLs. */
  private boolean isNull(Place place) {
    return Tuples.isNull(rows.row(place.index), order.get(0).column());
  }

  private int search(Place place, long distance) {
    long prefix = rows.list.moveTo(place.index).prefix();
    return rows.list.countBefore(OrderCodec.atDistance(prefix, distance, edge));
  }
}
