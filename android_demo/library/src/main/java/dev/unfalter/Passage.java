package dev.unfalter;

/** Consecutive words and the clean text that they make. */
final class Passage {
  static final Passage EMPTY = new Passage(new Word[0], "");

  final Word[] words;
  final String text;

  Passage(Word[] words, String text) {
    this.words = words;
    this.text = text;
  }
}
