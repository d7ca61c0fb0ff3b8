package dev.unfalter;

import java.util.Objects;
import org.jetbrains.annotations.NotNull;
import org.jetbrains.annotations.Nullable;

/** A word with its times in seconds, as a recogniser gives it. */
public final class TimedWord {
  private final String text;
  private final Double start;
  private final Double end;

  /** If the text holds several words, each gets these times. */
  public TimedWord(@NotNull String text, @Nullable Double start, @Nullable Double end) {
    this.text = Objects.requireNonNull(text);
    this.start = start;
    this.end = end;
  }

  public @NotNull String getText() {
    return text;
  }

  public @Nullable Double getStart() {
    return start;
  }

  public @Nullable Double getEnd() {
    return end;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof TimedWord)) {
      return false;
    }
    TimedWord word = (TimedWord) other;
    return text.equals(word.text)
        && Objects.equals(start, word.start)
        && Objects.equals(end, word.end);
  }

  @Override
  public int hashCode() {
    return Objects.hash(text, start, end);
  }

  @Override
  public String toString() {
    return text + "/" + start + "/" + end;
  }
}
