package dev.millrace.query;

import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.function.Function;

/** The result of a streaming query whose rows may change. Attach to it before the engine starts. */
public interface Updates<T> {
  void subscribe(Consumer<? super Change<T>> subscriber);

  /** For one subscriber, who may come after the start. The engine waits for its requests. */
  Flow.Publisher<Change<T>> publisher();

  /** Keeps the current rows, by a key that must be unique among them. */
  <K> View<K, T> view(Function<? super T, ? extends K> key);
}
