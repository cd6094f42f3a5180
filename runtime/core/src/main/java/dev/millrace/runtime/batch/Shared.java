package dev.millrace.runtime.batch;

import java.util.concurrent.atomic.AtomicInteger;

/** Memory that several threads read, and that is recycled when the last of them lets go. */
public abstract class Shared {
  private final AtomicInteger holders = new AtomicInteger();

  public final void retain() {
    holders.incrementAndGet();
  }

  public final void release() {
    if (holders.decrementAndGet() == 0) {
      recycle();
    }
  }

  protected abstract void recycle();
}
