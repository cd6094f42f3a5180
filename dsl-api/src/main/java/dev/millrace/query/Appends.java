package dev.millrace.query;

import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.function.Function;

/** The result of a streaming query whose rows are final. Attach to it before the engine starts. */
public interface Appends<T> {
  void subscribe(Consumer<? super T> subscriber);

  /** For one subscriber, who may come after the start. The engine waits for its requests. */
  Flow.Publisher<T> publisher();

  /** Keeps all the rows, by a key that must be unique among them. */
  <K> View<K, T> view(Function<? super T, ? extends K> key);
}
