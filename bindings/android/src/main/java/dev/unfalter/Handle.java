package dev.unfalter;

import java.lang.ref.PhantomReference;

/**
 * A pointer to a native cleaner or stream. It is freed once it is closed, or its owner is garbage,
 * and no call is using it.
 *
 * <p>An owner holds its own lock around each use, which keeps it from being collected meanwhile.
 */
final class Handle extends PhantomReference<Object> {
  /** The {@link Cleaner} and all that was made from it, which are closed together. */
  final Object family;

  /** Roughly how much native memory it holds. */
  final int bytes;

  private final boolean isStream;
  private long pointer;
  private boolean isInUse;
  private boolean isClosed;

  Handle(Object owner, Object family, long pointer, int bytes) {
    super(owner, Handles.GARBAGE);
    this.family = family;
    this.pointer = pointer;
    this.bytes = bytes;
    isStream = owner instanceof Stream;
  }

  /** The pointer, which is the caller's alone until {@link #release}. */
  synchronized long acquire() {
    if (isClosed) {
      throw new IllegalStateException(
          isStream ? "this Stream or its Cleaner is closed" : "this Cleaner is closed");
    }
    if (isInUse) {
      throw new IllegalStateException("a Backend cannot use the Stream that is running it");
    }
    isInUse = true;
    return pointer;
  }

  synchronized void release() {
    isInUse = false;
    freeIfDone();
  }

  synchronized boolean isClosed() {
    return isClosed;
  }

  /** This never waits for a call: the call frees the memory as it ends. */
  synchronized void close() {
    isClosed = true;
    freeIfDone();
  }

  private void freeIfDone() {
    if (isClosed && !isInUse && pointer != 0) {
      if (isStream) {
        Core.freeStream(pointer);
      } else {
        Core.freeCleaner(pointer);
      }
      pointer = 0;
    }
  }
}
