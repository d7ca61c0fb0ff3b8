package dev.unfalter;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jetbrains.annotations.NotNull;

/** A TFLite runtime with a model's graph loaded. It is called by one thread at a time. */
public interface Backend extends AutoCloseable {
  /**
   * Run the graph's one signature. Each buffer is direct, in native order and exactly the size of
   * the tensor that its key names; docs/model-file.md lists them. The buffers are used again for
   * the next step. Whatever this throws reaches the caller of the stream as it is.
   */
  void step(@NotNull Map<String, ByteBuffer> inputs, @NotNull Map<String, ByteBuffer> outputs);

  @Override
  void close();

  /** Makes a backend. */
  interface Factory {
    /** Load a flatbuffer, which is direct and stays alive for as long as the backend is used. */
    @NotNull
    Backend open(@NotNull ByteBuffer graph);
  }
}
