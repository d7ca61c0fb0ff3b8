package dev.unfalter;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Lets any number of threads use one backend, and none use it once it is closed. Two threads inside
 * one interpreter would get wrong results, with no error.
 *
 * <p>For each step, native code takes this object's lock, fills the inputs, calls {@link #run} and
 * reads the outputs.
 */
final class SharedBackend {
  private static final String[] NAMES = {
    "pieces", "flags", "links", "cache", "states", "present", "ended",
    "labels", "wait", "cache_row", "state"
  };
  private static final int INPUTS = 7;

  private final ByteBuffer[] tensors = new ByteBuffer[NAMES.length];

  /** A backend may count on this staying alive. keep-rules.pro keeps the field. */
  private ByteBuffer graph;

  private Backend backend;

  SharedBackend(Backend.Factory factory, ByteBuffer graph) {
    this.graph = graph;
    backend = Objects.requireNonNull(factory.open(graph), "the factory gave no backend");
  }

  /** A model's tensors have fixed sizes. One that it lacks is never asked for. */
  private ByteBuffer tensor(int index, int bytes) {
    if (tensors[index] == null) {
      tensors[index] = ByteBuffer.allocateDirect(bytes);
    }
    return tensors[index];
  }

  private void run() {
    if (backend == null) {
      throw new IllegalStateException("this Cleaner is closed");
    }
    backend.step(views(0, INPUTS), views(INPUTS, NAMES.length));
  }

  private Map<String, ByteBuffer> views(int start, int stop) {
    Map<String, ByteBuffer> views = new HashMap<>();
    for (int at = start; at < stop; at++) {
      if (tensors[at] != null) {
        views.put(NAMES[at], tensors[at].duplicate().order(ByteOrder.nativeOrder()));
      }
    }
    return views;
  }

  synchronized void close() {
    Backend open = backend;
    backend = null;
    if (open != null) {
      open.close();
      graph = null;
    }
  }
}
