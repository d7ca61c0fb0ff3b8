package dev.unfalter;

/** A rule that keeps a word although the model would remove it. docs/guards.md describes each. */
public enum Guard {
  KEEP,
  LANGUAGE,
  ANSWER,
  ACRONYM,
  VERB,
  UNIT,
  NUMBER,
  SPELLING,
  CODE,
  NAME,
  NOTE
}
