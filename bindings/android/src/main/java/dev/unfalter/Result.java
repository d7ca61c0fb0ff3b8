package dev.unfalter;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import org.jetbrains.annotations.NotNull;
import org.jetbrains.annotations.Nullable;

/** The current segment at one moment. It is immutable, and holds no native memory. */
public final class Result {
  final Blocks blocks;
  private final Passage committed;
  private final Passage open;
  private final boolean isFinal;
  private final Integer reopenedFrom;

  /** Unpack what the core sent, less the blocks that were known. */
  Result(byte[] packed, Blocks known) {
    ByteBuffer bytes = Passage.reader(packed);
    isFinal = bytes.get() != 0;
    int reopened = bytes.getInt();
    reopenedFrom = reopened < 0 ? null : Integer.valueOf(reopened);
    blocks = known.next(bytes);
    committed = new Passage(bytes);
    open = new Passage(bytes);
  }

  /** What to show now. */
  public @NotNull String getText() {
    return blocks.text().concat(committed.text.concat(open.text));
  }

  /** The start of the text that is settled. */
  public @NotNull String getCommitted() {
    return blocks.text().concat(committed.text);
  }

  /** Every word heard, removed and waiting ones included. */
  public @NotNull List<Word> getWords() {
    return new AbstractList<Word>() {
      @Override
      public Word get(int index) {
        if (index < 0 || index >= size()) {
          throw new IndexOutOfBoundsException("word " + index + " of " + size());
        }
        int rest = index - blocks.words();
        if (rest < 0) {
          return blocks.get(index);
        }
        return rest < committed.size ? committed.get(rest) : open.get(rest - committed.size);
      }

      @Override
      public int size() {
        return blocks.words() + committed.size + open.size;
      }
    };
  }

  /** Whether the segment has ended. */
  public boolean isFinal() {
    return isFinal;
  }

  /** If this hypothesis reopened committed words, the first one's index. Equality ignores it. */
  public @Nullable Integer getReopenedFrom() {
    return reopenedFrom;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Result)) {
      return false;
    }
    Result result = (Result) other;
    return isFinal == result.isFinal
        && getCommitted().equals(result.getCommitted())
        && open.text.equals(result.open.text)
        && getWords().equals(result.getWords());
  }

  @Override
  public int hashCode() {
    return Objects.hash(getText(), isFinal, getWords());
  }

  @Override
  public String toString() {
    return getText();
  }
}
