package dev.unfalter;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jetbrains.annotations.NotNull;
import org.tensorflow.lite.Interpreter;

/**
 * The backend for LiteRT 1.x and for TensorFlow Lite, which have the same Interpreter class. To use
 * it, depend on one of them; nothing else in this library does.
 */
public final class LiteRtBackend implements Backend {
  /** One thread: a word is too little work to share. */
  public static final Factory FACTORY =
      new Factory() {
        @Override
        public Backend open(ByteBuffer graph) {
          return new LiteRtBackend(graph, new Interpreter.Options().setNumThreads(1));
        }
      };

  private final Interpreter interpreter;

  /** For a factory of your own, with a delegate or other options. */
  public LiteRtBackend(@NotNull ByteBuffer graph, @NotNull Interpreter.Options options) {
    try {
      interpreter = new Interpreter(graph, options);
    } catch (IllegalArgumentException | IllegalStateException error) {
      throw new UnfalterException(
          "this TFLite runtime cannot run this model ("
              + error.getMessage()
              + "); upgrade it, or convert the model again",
          error);
    }
  }

  @Override
  public void step(Map<String, ByteBuffer> inputs, Map<String, ByteBuffer> outputs) {
    interpreter.runSignature(
        new HashMap<String, Object>(inputs), new HashMap<String, Object>(outputs));
  }

  @Override
  public void close() {
    interpreter.close();
  }
}
