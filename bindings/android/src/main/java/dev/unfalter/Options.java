package dev.unfalter;

import java.util.Collection;
import java.util.Locale;
import java.util.Objects;

/** A cleaner's options. Each {@code with} method changes a copy, and the core checks it. */
final class Options {
  Level level = Level.REPAIRS;
  Double patience;
  Double caution;
  String[] keep = {};
  String[] remove = {};
  boolean loops;

  Options copy() {
    Options copy = new Options();
    copy.level = level;
    copy.patience = patience;
    copy.caution = caution;
    copy.keep = keep;
    copy.remove = remove;
    copy.loops = loops;
    return copy;
  }

  /** A native cleaner with these options, on another's model. */
  long configure(long cleaner) {
    String name = level.name().toLowerCase(Locale.ROOT);
    return Core.configure(cleaner, name, Core.optionals(patience, caution), keep, remove, loops);
  }

  /** Roughly what that holds beside the model. */
  int nativeBytes() {
    return 1000 + 100 * (keep.length + remove.length);
  }

  static String[] phrases(Collection<String> phrases) {
    String[] array = phrases.toArray(new String[0]);
    for (String phrase : array) {
      Objects.requireNonNull(phrase, "a word or phrase is null");
    }
    return array;
  }
}
