package dev.unfalter;

import java.io.Closeable;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import org.jetbrains.annotations.NotNull;

/**
 * A loaded model. Any number of streams and threads can share one.
 *
 * <p>The {@code with} methods cost nothing: the cleaner that they give shares this one's
 * interpreter, and closing either closes both.
 */
public final class Cleaner implements Closeable {
  private final ModelFile model;
  private final Backend backend;
  private final Level level;
  private final Policy policy;
  private final Guards guards;

  /** Run the model on LiteRT, at the level {@link Level#REPAIRS} and with its own patience. */
  public Cleaner(@NotNull ModelFile model) {
    this(model, LiteRtBackend.FACTORY);
  }

  /** The same, on a backend of your choice. */
  public Cleaner(@NotNull ModelFile model, @NotNull Backend.Factory factory) {
    this(
        model,
        new SharedBackend(factory.open(model.graph())),
        Level.REPAIRS,
        model.policy,
        new Guards(model.vocabulary, Collections.<String>emptyList()));
  }

  private Cleaner(ModelFile model, Backend backend, Level level, Policy policy, Guards guards) {
    this.model = model;
    this.backend = backend;
    this.level = level;
    this.policy = policy;
    this.guards = guards;
  }

  /** A cleaner that removes what this level does. */
  public @NotNull Cleaner withLevel(@NotNull Level level) {
    return new Cleaner(model, backend, Objects.requireNonNull(level), policy, guards);
  }

  /** A cleaner whose words wait this long on average, from 0 to 2 words. More flickers less. */
  public @NotNull Cleaner withPatience(double words) {
    return new Cleaner(model, backend, level, policy.withPatience(words), guards);
  }

  /** A cleaner that never removes these words and phrases, in any case. */
  public @NotNull Cleaner withKeep(@NotNull Collection<String> keep) {
    return new Cleaner(model, backend, level, policy, new Guards(model.vocabulary, keep));
  }

  /** Clean a whole text, exactly as a stream would. */
  public @NotNull Result clean(@NotNull String text) {
    return stream().update(text, true);
  }

  /** Start a live transcript. */
  public @NotNull Stream stream() {
    return new Stream(new Cache(backend, model), policy, level, guards);
  }

  /** Free the interpreter, once any word that it is working on is done. Results stay readable. */
  @Override
  public void close() {
    backend.close();
  }
}
