package dev.unfalter;

import java.util.ArrayList;
import java.util.List;

/** A word among the words of its utterance that are within reach. */
final class Neighbourhood {
  /** A test of the word at a place. */
  interface Kind {
    boolean has(Neighbourhood near, int at);
  }

  final List<Token> words;
  final int at;
  final Token word;

  /** The words within reach that come before the utterance. */
  final List<Token> earlier;

  Neighbourhood(List<Token> words, int at, List<Token> earlier) {
    this.words = words;
    this.at = at;
    this.earlier = earlier;
    word = words.get(at);
  }

  String key(int place) {
    return words.get(place).key;
  }

  /** A word as written, less the punctuation at its edges; empty past the end. */
  String letters(int place) {
    return place < words.size() ? words.get(place).letters() : "";
  }

  /** The word and those on either side of it. */
  List<Token> beside() {
    return words.subList(Math.max(0, at - 1), Math.min(words.size(), at + 2));
  }

  /** The places around the word that are of a kind, with only hesitations between them. */
  List<Integer> run(Kind kind) {
    List<Integer> found = new ArrayList<>();
    if (!kind.has(this, at)) {
      return found;
    }
    found.add(at);
    for (int step = -1; step <= 1; step += 2) {
      for (int place = at + step; place >= 0 && place < words.size(); place += step) {
        if (kind.has(this, place)) {
          found.add(step < 0 ? 0 : found.size(), place);
        } else if (!words.get(place).isHesitation()) {
          break;
        }
      }
    }
    return found;
  }

  /** Whether an editing phrase follows. Cutting that alone would change the sense. */
  boolean isCorrected(int last) {
    String first = null;
    for (Token token : words.subList(last + 1, words.size())) {
      if (token.key.isEmpty() || token.isHesitation()) {
        continue;
      }
      if (first != null) {
        return Lexicon.CORRECTIONS.contains(first + " " + token.key);
      }
      first = token.key;
      if (Lexicon.CORRECTIONS.contains(first)) {
        return true;
      }
    }
    return false;
  }

  /** Words as they were written, with a space after each. */
  static String written(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    for (Token token : tokens) {
      text.append(token.text).append(' ');
    }
    return text.toString();
  }
}
