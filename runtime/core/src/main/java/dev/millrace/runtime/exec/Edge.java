package dev.millrace.runtime.exec;

import java.util.ArrayDeque;

/** The queue before one input of a stage. */
final class Edge {
  final ArrayDeque<Parcel> parcels = new ArrayDeque<>();
  final Outlet producer;

  Edge(Outlet producer) {
    this.producer = producer;
    producer.edges.add(this);
  }

  /** The least tick that can still come out of this queue. */
  long oldestTick() {
    Parcel first = parcels.peekFirst();
    return first != null ? first.tick() : producer.oldestTick();
  }
}
