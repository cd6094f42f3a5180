package dev.millrace.runtime.over;

import dev.millrace.runtime.rank.SortedRows;
import org.jspecify.annotations.Nullable;

/** Finds the rows whose results may change when one row comes or goes. */
final class Reach {
  /** The indexes last found: from {@code start}, and before {@code end}. */
  int start;

  int end;

  private final SortedRows rows;
  private final @Nullable FrameBounds frames;

  /** Whether {@link RunningAggregates} tells how far the aggregates changed, and not the frame. */
  private final boolean running;

  private final int furthestLag;
  private final int furthestLead;
  private final boolean countsAll;
  private final boolean countsEarlier;
  private final boolean countsPlaces;
  private final boolean sameForPeers;
  private final boolean sameForAll;
  private final Place place = new Place();

  Reach(OverWindow window, SortedRows rows) {
    this.rows = rows;
    Frame frame = window.frame();
    FrameAggregates functions = window.aggregates();
    boolean aggregates = functions != null;
    frames = aggregates ? new FrameBounds(rows, frame.mirrored(), window.order()) : null;
    running = functions != null && functions.perRow();
    furthestLag = window.reach(-1);
    furthestLead = window.reach(1);
    countsAll =
        window.has(OverCall.Kind.NTILE)
            || window.has(OverCall.Kind.PERCENT_RANK)
            || window.has(OverCall.Kind.CUME_DIST);
    countsEarlier = window.has(OverCall.Kind.ROW_NUMBER) || window.has(OverCall.Kind.RANK);
    countsPlaces = window.has(OverCall.Kind.DENSE_RANK);
    sameForPeers =
        !(aggregates && frame.rows())
            && !window.has(OverCall.Kind.ROW_NUMBER)
            && !window.has(OverCall.Kind.NTILE)
            && !window.has(OverCall.Kind.NEIGHBOUR);
    sameForAll =
        frame.startsUnbounded()
            && frame.endsUnbounded()
            && window.calls().stream().allMatch(call -> call.kind() == OverCall.Kind.AGGREGATE);
  }

  /** Called while the row that comes or goes is at its index. The range holds that row. */
  void find(int index) {
    int size = rows.list.size();
    place.at(rows, index);
    start = countsAll ? 0 : index - Math.min(index, furthestLead);
    boolean takesAPlace = countsPlaces && place.afterPeers - place.firstPeer == 1;
    end =
        countsAll || countsEarlier || takesAPlace
            ? size
            : index + 1 + Math.min(size - index - 1, furthestLag);
    if (frames != null) {
      start = Math.min(start, frames.start(place));
      end = running ? end : Math.max(end, frames.end(place));
    }
  }

  /** Given a row whose results have not changed, the next row whose results may have. */
  int afterUnchanged(Place unchanged) {
    return sameForAll
        ? rows.list.size()
        : sameForPeers ? unchanged.afterPeers : unchanged.index + 1;
  }
}
