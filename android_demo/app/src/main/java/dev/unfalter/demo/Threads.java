package dev.unfalter.demo;

/** Where work runs. The tests put both threads in one queue. */
interface Threads {
  /** On the one worker thread, in order. */
  void background(Runnable work);

  /** On the main thread, after a delay. */
  void main(Runnable work, long delayMs);

  /** The clock that delays are measured by. */
  long nowMs();
}
