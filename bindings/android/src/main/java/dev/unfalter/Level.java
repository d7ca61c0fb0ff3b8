package dev.unfalter;

/** Which words are removed. From least to most, the levels are FILLERS, REPEATS, REPAIRS, ALL. */
public enum Level {
  /** Uh and um. */
  FILLERS,
  /** Hesitations, repeats, and the words that a speaker takes back. */
  REPAIRS,
  /** Also discourse markers such as "you know". */
  ALL,
  /**
   * Hesitations, exact repeats and cut-off fragments, so that no wording is lost. It comes last
   * because apps may have saved the others' ordinals.
   */
  REPEATS
}
