package dev.unfalter;

import java.util.List;
import java.util.Objects;
import org.jetbrains.annotations.NotNull;
import org.jetbrains.annotations.Nullable;

/** One whitespace-separated word, as it was heard. */
public final class Word {
  private final TimedWord heard;
  private final Label label;
  private final boolean removed;
  private final State state;
  private final Guard guard;
  private final Double confidence;
  private final Rule rule;
  private final List<Word> parts;

  Word(
      TimedWord heard,
      Label label,
      boolean removed,
      State state,
      Guard guard,
      Double confidence,
      Rule rule,
      List<Word> parts) {
    this.heard = heard;
    this.label = label;
    this.removed = removed;
    this.state = state;
    this.guard = guard;
    this.confidence = confidence;
    this.rule = rule;
    this.parts = parts;
  }

  public @NotNull String getText() {
    return heard.getText();
  }

  /** The model's own label; null while the word waits. */
  public @Nullable Label getLabel() {
    return label;
  }

  /** The decision, after the level, the caution and any guard. */
  public boolean isRemoved() {
    return removed;
  }

  public @NotNull State getState() {
    return state;
  }

  /** The rule that kept the word, if it or its slip would have been removed. */
  public @Nullable Guard getGuard() {
    return guard;
  }

  /** The model's probability for its decision; null while the word waits. Equality ignores it. */
  public @Nullable Double getConfidence() {
    return confidence;
  }

  /** In seconds, if the recogniser gave it. */
  public @Nullable Double getStart() {
    return heard.getStart();
  }

  /** In seconds, if the recogniser gave it. */
  public @Nullable Double getEnd() {
    return heard.getEnd();
  }

  /** Your own rule that removed the word, if one did. */
  public @Nullable Rule getRule() {
    return rule;
  }

  /** The pieces of a joined word such as "we—we", if any of them is removed; otherwise empty. */
  public @NotNull List<Word> getParts() {
    return parts;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Word)) {
      return false;
    }
    Word word = (Word) other;
    return heard.equals(word.heard)
        && label == word.label
        && removed == word.removed
        && state == word.state
        && guard == word.guard
        && rule == word.rule
        && parts.equals(word.parts);
  }

  @Override
  public int hashCode() {
    return Objects.hash(getText(), label, removed, state, guard);
  }

  @Override
  public String toString() {
    return getText() + "/" + label + "/" + state + (removed ? "/removed" : "");
  }
}
