package dev.millrace.runtime.exec;

/** A piece of a stage's work. */
interface Task {
  /** Does the work, outside the scheduler's lock. */
  void run(int worker);

  /** Publishes the result, under the lock. */
  void complete();
}
