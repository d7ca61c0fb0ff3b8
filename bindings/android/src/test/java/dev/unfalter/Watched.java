package dev.unfalter;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Consumer;

/** A real backend that first shows each step's inputs to a test. */
final class Watched implements Backend {
  private final Backend real;
  private final Consumer<Map<String, ByteBuffer>> watcher;

  private Watched(Backend real, Consumer<Map<String, ByteBuffer>> watcher) {
    this.real = real;
    this.watcher = watcher;
  }

  static Factory by(Consumer<Map<String, ByteBuffer>> watcher) {
    return graph -> new Watched(Desktop.RUNTIME.open(graph), watcher);
  }

  @Override
  public void step(Map<String, ByteBuffer> inputs, Map<String, ByteBuffer> outputs) {
    watcher.accept(inputs);
    real.step(inputs, outputs);
  }

  @Override
  public void close() {
    real.close();
  }
}
