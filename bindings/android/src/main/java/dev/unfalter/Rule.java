package dev.unfalter;

/** The user's own rule that removed a word. */
public enum Rule {
  /** It is listed in {@link Cleaner#withRemove}. */
  REMOVE,
  /** It is in a surplus copy, under {@link Cleaner#withLoops}. */
  LOOPS
}
