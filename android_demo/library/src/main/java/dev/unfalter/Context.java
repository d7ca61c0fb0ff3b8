package dev.unfalter;

import java.util.List;

/** What a model remembers of one stream. */
interface Context {
  /** Probabilities for the window, oldest word first: five labels a word, and a wait. */
  final class Scores {
    final float[] labels;
    final float[] waits;

    Scores(int words) {
      labels = new float[words * Label.values().length];
      waits = new float[words];
    }
  }

  /** Score the last window of the utterance that runs from {@code start} to the last token. */
  Scores tag(List<Token> tokens, int start, boolean ended);

  /** Forget the tokens from this one on, which are about to change. */
  void rewind(int position);

  /** Count from {@code tokens[count]} in future, since the tokens before it are dropped. */
  void forget(int count);

  /** The most words before the newest that {@link #tag} ever reads. */
  int historyWords();
}
