package dev.millrace.query;

import java.util.List;
import java.util.Optional;

/** The live result of a query. Any thread may read it, and none sees half an update. */
public interface View<K, T> {
  Optional<T> get(K key);

  /** A snapshot: in ORDER BY order, or else in the order in which the keys appeared. */
  List<T> rows();
}
