package dev.millrace.runtime.exec;

import java.util.Iterator;
import java.util.List;

/** A part of a job whose progress is a few numbers. Both methods are called between rounds. */
interface Counted {
  void save(List<Long> counters);

  /** Before the first round: takes back, in the same order, what {@link #save} added. */
  void restore(Iterator<Long> counters);
}
