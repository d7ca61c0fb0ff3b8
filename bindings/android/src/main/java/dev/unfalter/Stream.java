package dev.unfalter;

import java.io.Closeable;
import java.util.List;
import java.util.Objects;
import org.jetbrains.annotations.NotNull;

/**
 * One speaker's live transcript. Get one from a {@link Cleaner}; use it on one thread at a time.
 *
 * <p>Its memory is freed when it or its cleaner is closed, or else some time after it is garbage.
 */
public final class Stream implements Closeable {
  private static final int NATIVE_BYTES = 1 << 20;

  /** Native code holds the backend only weakly, so this must. keep-rules.pro keeps the field. */
  private final SharedBackend backend;

  private final Handle handle;

  /** Those of the last result; null if the last call gave none. */
  private Blocks blocks;

  Stream(SharedBackend backend, Object family, long pointer) {
    this.backend = backend;
    handle = Handles.add(new Handle(this, family, pointer, NATIVE_BYTES));
  }

  /** Take the recogniser's whole current hypothesis, which may revise the last one. */
  public @NotNull Result update(@NotNull String hypothesis) {
    return update(hypothesis, false);
  }

  /** The same. A final hypothesis ends the segment, and the next call begins another. */
  public @NotNull Result update(@NotNull String hypothesis, boolean isFinal) {
    return hear(new String[] {Objects.requireNonNull(hypothesis)}, null, true, isFinal);
  }

  /** The same for words with times. */
  public @NotNull Result updateTimed(@NotNull List<TimedWord> hypothesis, boolean isFinal) {
    return hearTimed(hypothesis, true, isFinal);
  }

  /** Take only the words that are new. */
  public @NotNull Result append(@NotNull String words) {
    return append(words, false);
  }

  /** The same, ending the segment if these are its last. */
  public @NotNull Result append(@NotNull String words, boolean isFinal) {
    return hear(new String[] {Objects.requireNonNull(words)}, null, false, isFinal);
  }

  /** The same for words with times. */
  public @NotNull Result appendTimed(@NotNull List<TimedWord> words, boolean isFinal) {
    return hearTimed(words, false, isFinal);
  }

  /** Stop waiting, as in a pause: the waiting words become tentative. */
  public synchronized @NotNull Result flush() {
    long pointer = handle.acquire();
    try {
      Blocks known = takeBlocks();
      return unpack(Core.flush(pointer, known != null), known);
    } finally {
      handle.release();
    }
  }

  /**
   * Hand over the words that have settled since the last call, and free them. Later results leave
   * them out, and no rewrite reopens them. {@link #update} still takes the whole hypothesis.
   */
  public synchronized @NotNull Result takeCommitted() {
    long pointer = handle.acquire();
    try {
      return new Result(Core.takeCommitted(pointer), Blocks.NONE);
    } finally {
      handle.release();
    }
  }

  /** Drop the current segment. A closed stream has none. */
  public synchronized void reset() {
    if (handle.isClosed()) {
      return;
    }
    long pointer = handle.acquire();
    try {
      Core.reset(pointer);
    } finally {
      handle.release();
    }
  }

  /** Free the stream, once any call that is using it is done. Results stay readable. */
  @Override
  public void close() {
    Handles.close(handle);
  }

  private Result hearTimed(List<TimedWord> timed, boolean isWhole, boolean isFinal) {
    TimedWord[] words = timed.toArray(new TimedWord[0]);
    String[] texts = new String[words.length];
    Double[] times = new Double[2 * words.length];
    for (int at = 0; at < words.length; at++) {
      texts[at] = words[at].getText();
      times[2 * at] = words[at].getStart();
      times[2 * at + 1] = words[at].getEnd();
    }
    return hear(texts, Core.optionals(times), isWhole, isFinal);
  }

  private synchronized Result hear(
      String[] texts, double[] times, boolean isWhole, boolean isFinal) {
    long pointer = handle.acquire();
    try {
      Blocks known = takeBlocks();
      return unpack(Core.hear(pointer, known != null, texts, times, isWhole, isFinal), known);
    } finally {
      handle.release();
    }
  }

  /** If the call fails, even for want of memory, the core sends all the blocks the next time. */
  private Blocks takeBlocks() {
    Blocks known = blocks;
    blocks = null;
    return known;
  }

  private Result unpack(byte[] packed, Blocks known) {
    Result result = new Result(packed, known == null ? Blocks.NONE : known);
    blocks = result.isFinal() ? null : result.blocks;
    return result;
  }
}
