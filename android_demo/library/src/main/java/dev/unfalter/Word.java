package dev.unfalter;

import java.util.Objects;
import org.jetbrains.annotations.NotNull;
import org.jetbrains.annotations.Nullable;

/** One whitespace-separated word, as it was heard. */
public final class Word {
  private final String text;
  private final Label label;
  private final boolean removed;
  private final State state;
  private final Guard guard;

  Word(String text, Label label, boolean removed, State state, Guard guard) {
    this.text = text;
    this.label = label;
    this.removed = removed;
    this.state = state;
    this.guard = guard;
  }

  public @NotNull String getText() {
    return text;
  }

  /** The model's own label; null while the word waits. */
  public @Nullable Label getLabel() {
    return label;
  }

  /** The decision, after the level and any guard. */
  public boolean isRemoved() {
    return removed;
  }

  public @NotNull State getState() {
    return state;
  }

  /** The rule that kept the word, if its label would have had it removed. */
  public @Nullable Guard getGuard() {
    return guard;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Word)) {
      return false;
    }
    Word word = (Word) other;
    return text.equals(word.text)
        && label == word.label
        && removed == word.removed
        && state == word.state
        && guard == word.guard;
  }

  @Override
  public int hashCode() {
    return Objects.hash(text, label, removed, state, guard);
  }

  @Override
  public String toString() {
    return text + "/" + label + "/" + state + (removed ? "/removed" : "");
  }
}
