package dev.unfalter;

/** Which words are removed. */
public enum Level {
  /** Hesitation sounds that the model does not call fluent. */
  FILLERS,
  /** Reparanda, interregna and fillers. */
  REPAIRS,
  /** Markers too. */
  ALL;

  boolean removes(Label label, String key) {
    if (label == Label.FLUENT) {
      return false;
    }
    return this == FILLERS
        ? Lexicon.HESITATIONS.contains(key)
        : this == ALL || label != Label.MARKER;
  }
}
