package dev.unfalter;

/** How settled a word is. */
public enum State {
  /** The model wants more words before it answers. */
  WAITING,
  /** Shown unless removed. Its label can still flip. */
  TENTATIVE,
  /** Only a rewrite by the recogniser can reopen it. */
  COMMITTED
}
