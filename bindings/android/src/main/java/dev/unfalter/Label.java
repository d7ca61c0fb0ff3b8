package dev.unfalter;

/** What the model calls a word. The order is that of its outputs. */
public enum Label {
  /** All else, repairs included. */
  FLUENT,
  /** Words that the speaker takes back. */
  REPARANDUM,
  /** Edit terms between a reparandum and its repair. */
  INTERREGNUM,
  /** Uh, um and editing terms elsewhere. */
  FILLER,
  /** You know, like, well. */
  MARKER
}
