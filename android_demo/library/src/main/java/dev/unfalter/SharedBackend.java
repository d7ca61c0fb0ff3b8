package dev.unfalter;

import java.nio.ByteBuffer;
import java.util.Map;

/** Lets any number of threads use one backend, and none use it once it is closed. */
final class SharedBackend implements Backend {
  private Backend backend;

  SharedBackend(Backend backend) {
    this.backend = backend;
  }

  /** Two threads inside one interpreter get wrong results, with no error. */
  @Override
  public synchronized void step(Map<String, ByteBuffer> inputs, Map<String, ByteBuffer> outputs) {
    if (backend == null) {
      throw new IllegalStateException("this Cleaner is closed");
    }
    backend.step(inputs, outputs);
  }

  @Override
  public synchronized void close() {
    if (backend != null) {
      backend.close();
      backend = null;
    }
  }
}
