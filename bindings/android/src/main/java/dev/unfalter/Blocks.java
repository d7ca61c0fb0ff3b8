package dev.unfalter;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The full blocks of committed words that a stream's results share. */
final class Blocks {
  static final Blocks NONE = new Blocks(new Passage[0]);

  /** Each has the same number of words. */
  private final Passage[] passages;

  /** Joined when it is first read. Two threads may both do that, and get the same string. */
  private String text;

  private Blocks(Passage[] passages) {
    this.passages = passages;
  }

  /** Read how many of these the next result keeps, and its new ones. */
  Blocks next(ByteBuffer bytes) {
    int kept = bytes.getInt();
    int added = bytes.getInt();
    if (kept == passages.length && added == 0) {
      return this;
    }
    Passage[] next = Arrays.copyOf(passages, kept + added);
    for (int at = kept; at < next.length; at++) {
      next[at] = new Passage(bytes);
    }
    return new Blocks(next);
  }

  int words() {
    return passages.length == 0 ? 0 : passages.length * passages[0].size;
  }

  Word get(int index) {
    return passages[index / passages[0].size].get(index % passages[0].size);
  }

  String text() {
    String known = text;
    if (known == null) {
      StringBuilder joined = new StringBuilder();
      for (Passage passage : passages) {
        joined.append(passage.text);
      }
      known = joined.toString();
      text = known;
    }
    return known;
  }
}
