package dev.millrace.runtime.job;

/** Stateless work that turns each batch into one other, on any thread. */
public interface Transform {
  /** Called once for each thread that takes part. */
  Transformer open(JobContext context);
}
