package dev.unfalter;

import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Every open handle, and the thread that closes those whose owners have become garbage. */
final class Handles implements Runnable {
  static final ReferenceQueue<Object> GARBAGE = new ReferenceQueue<>();

  /** The collector cannot see native memory, so it is asked to run when this much more is held. */
  private static final long COLLECT_BYTES = 64 << 20;

  /** A family is here until it is closed, or its last handle is. */
  private static final Map<Object, Set<Handle>> FAMILIES = new HashMap<>();

  private static long bytes;
  private static long leastBytesSinceCollection;

  static {
    Thread reaper = new Thread(new Handles(), "unfalter-reaper");
    reaper.setDaemon(true);
    reaper.start();
  }

  private Handles() {}

  /** Start a family. */
  static Handle first(Cleaner owner, long pointer, int size) {
    Object family = new Object();
    synchronized (FAMILIES) {
      FAMILIES.put(family, new HashSet<Handle>());
    }
    return add(new Handle(owner, family, pointer, size));
  }

  /** If its family has been closed since the pointer was made, so is the handle. */
  static Handle add(Handle handle) {
    boolean isDue;
    synchronized (FAMILIES) {
      Set<Handle> family = FAMILIES.get(handle.family);
      if (family == null) {
        handle.close();
        return handle;
      }
      family.add(handle);
      bytes += handle.bytes;
      isDue = bytes > 2 * leastBytesSinceCollection + COLLECT_BYTES;
      if (isDue) {
        leastBytesSinceCollection = bytes;
      }
    }
    if (isDue) {
      // On Android, System.gc() may put the collection off.
      Runtime.getRuntime().gc();
    }
    return handle;
  }

  static void close(Handle handle) {
    synchronized (FAMILIES) {
      Set<Handle> family = FAMILIES.get(handle.family);
      if (family != null && family.remove(handle)) {
        forget(handle);
        if (family.isEmpty()) {
          FAMILIES.remove(handle.family);
        }
      }
    }
    handle.close();
  }

  static void closeFamily(Handle member) {
    synchronized (FAMILIES) {
      Set<Handle> family = FAMILIES.remove(member.family);
      if (family != null) {
        for (Handle handle : family) {
          forget(handle);
          handle.close();
        }
      }
    }
  }

  private static void forget(Handle handle) {
    bytes -= handle.bytes;
    leastBytesSinceCollection = Math.min(leastBytesSinceCollection, bytes);
  }

  @Override
  public void run() {
    while (true) {
      try {
        close((Handle) GARBAGE.remove());
      } catch (InterruptedException ignored) {
        // Memory would leak from here on if this thread ended.
      }
    }
  }
}
