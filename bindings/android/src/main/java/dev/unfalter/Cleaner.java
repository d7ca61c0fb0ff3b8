package dev.unfalter;

import java.io.Closeable;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jetbrains.annotations.NotNull;

/**
 * A loaded model. Any number of streams and threads can share one.
 *
 * <p>The {@code with} methods cost next to nothing: the cleaner that they give shares this one's
 * model, and closing either closes both.
 */
public final class Cleaner implements Closeable {
  /** Null on the core's own engine. */
  private final SharedBackend backend;

  private final Options options;
  private final Handle handle;

  /** Run the model on the core's engine, at the level {@link Level#REPAIRS}. */
  public Cleaner(@NotNull ModelFile model) {
    backend = null;
    options = new Options();
    handle = Handles.first(this, model.load(null), model.getFileBytes());
  }

  /** The same, on a backend of your choice, such as {@code LiteRtBackend.FACTORY}. */
  public Cleaner(@NotNull ModelFile model, @NotNull Backend.Factory factory) {
    backend = new SharedBackend(factory, model.graph());
    options = new Options();
    handle = Handles.first(this, model.load(backend), model.getFileBytes());
  }

  private Cleaner(Cleaner parent, Options options, long pointer) {
    backend = parent.backend;
    this.options = options;
    handle = Handles.add(new Handle(this, parent.handle.family, pointer, options.nativeBytes()));
  }

  /** The instructions that the core's engine runs on this CPU, such as {@code neon-dot}. */
  public static @NotNull String kernels() {
    return Core.kernels();
  }

  /** A cleaner that removes what this level does. */
  public @NotNull Cleaner withLevel(@NotNull Level level) {
    Options changed = options.copy();
    changed.level = Objects.requireNonNull(level);
    return with(changed);
  }

  /** A cleaner whose words wait this long on average, from 0 to 2 words. More flickers less. */
  public @NotNull Cleaner withPatience(double words) {
    Options changed = options.copy();
    changed.patience = words;
    return with(changed);
  }

  /** A cleaner that cuts a slip only if the model is this sure of it, from 0 to 1. */
  public @NotNull Cleaner withCaution(double caution) {
    Options changed = options.copy();
    changed.caution = caution;
    return with(changed);
  }

  /** A cleaner that never removes these words and phrases, in any case. */
  public @NotNull Cleaner withKeep(@NotNull Collection<String> keep) {
    Options changed = options.copy();
    changed.keep = Options.phrases(keep);
    return with(changed);
  }

  /** A cleaner that always removes these words and phrases, unless it keeps a word of them. */
  public @NotNull Cleaner withRemove(@NotNull Collection<String> remove) {
    Options changed = options.copy();
    changed.remove = Options.phrases(remove);
    return with(changed);
  }

  /** A cleaner that keeps one copy of whatever a recogniser has repeated over and over. */
  public @NotNull Cleaner withLoops(boolean loops) {
    Options changed = options.copy();
    changed.loops = loops;
    return with(changed);
  }

  private synchronized Cleaner with(Options changed) {
    long pointer = handle.acquire();
    try {
      return new Cleaner(this, changed, changed.configure(pointer));
    } finally {
      handle.release();
    }
  }

  /** Clean a whole text, exactly as a stream would. */
  public @NotNull Result clean(@NotNull String text) {
    try (Stream stream = stream()) {
      return stream.update(text, true);
    }
  }

  /** The same for words with times, which the result's words keep. */
  public @NotNull Result cleanTimed(@NotNull List<TimedWord> words) {
    try (Stream stream = stream()) {
      return stream.updateTimed(words, true);
    }
  }

  /** Start a live transcript. */
  public synchronized @NotNull Stream stream() {
    long pointer = handle.acquire();
    try {
      return new Stream(backend, handle.family, Core.stream(pointer));
    } finally {
      handle.release();
    }
  }

  /**
   * Free the model and its streams, once any call that is using them is done. Results stay
   * readable.
   */
  @Override
  public void close() {
    Handles.closeFamily(handle);
    if (backend != null) {
      backend.close();
    }
  }
}
