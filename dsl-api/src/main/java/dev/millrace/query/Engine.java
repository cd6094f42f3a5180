package dev.millrace.query;

import dev.millrace.MillraceException;
import java.util.ServiceLoader;

/**
 * Runs annotated queries in this process. Attach subscribers and views, {@link #start}, and at the
 * end {@link #close}. Any thread may call it.
 *
 * <p>Callbacks run one at a time on the engine's threads, and a slow one slows the sources. A
 * callback that would wait for the engine gets an {@code IllegalStateException}. If a query or a
 * callback fails, the engine stops, and its methods, inputs and views throw a {@link
 * MillraceException} with the cause.
 */
public interface Engine extends AutoCloseable {
  static Engine create() {
    return ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new MillraceException(
                    "there is no engine to create; add the dependency dev.millrace:millrace-runtime"));
  }

  /**
   * Lets the program feed a {@link DynamicTable} in place of its connector. The first call for a
   * table comes before {@link #start}, and later ones give the same input.
   */
  <T extends Record> Input<T> input(Class<T> table);

  /** The implementation of a {@link Queries} interface, bound to this engine. */
  <Q> Q queries(Class<Q> queries);

  /** Starts the streaming queries, and returns once their sources are open. */
  void start();

  /** Waits until all that was added so far has reached every view and subscriber. */
  void flush();

  /**
   * Ends the input, fires the open windows, and waits for the last results. Bounded sources are
   * read to their end first.
   */
  void finish();

  /**
   * Delivers what was added, and stops without firing the open windows. It throws the engine's
   * failure, if nothing else has.
   */
  @Override
  void close();
}
