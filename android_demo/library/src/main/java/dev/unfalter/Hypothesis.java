package dev.unfalter;

import java.util.ArrayList;
import java.util.List;

/** Words, each with the whitespace before it, so that untouched text comes back the same. */
final class Hypothesis {
  private static final int WORD_CHARACTERS = 100_000;

  final List<String> spaces = new ArrayList<>();
  final List<Token> words = new ArrayList<>();
  String trailingSpace = "";

  int size() {
    return words.size();
  }

  String text(int start, int stop) {
    StringBuilder text = new StringBuilder();
    for (int at = start; at < Math.min(stop, size()); at++) {
      text.append(spaces.get(at)).append(words.get(at).text);
    }
    return text.toString();
  }

  /** Whether the word at this place opens an utterance. */
  boolean opens(int at) {
    return at > 0 && at < size() && words.get(at - 1).closesUtterance(spaces.get(at));
  }

  /** How many words at the start of the text are the ones held, spacing included. */
  int sharedWords(String text) {
    int end = 0;
    for (int at = 0; at < size(); at++) {
      int start = end + spaces.get(at).length();
      String word = words.get(at).text;
      if (!text.startsWith(spaces.get(at), end)
          || !text.startsWith(word, start)
          || !Text.isBoundary(text, start + word.length())) {
        return at;
      }
      end = start + word.length();
    }
    return size();
  }

  /** Hold a text, whose first so many words are held already. */
  void replace(String text, int shared) {
    int end = 0;
    for (int at = 0; at < shared; at++) {
      end += spaces.get(at).length() + words.get(at).text.length();
    }
    take(text.substring(end), shared);
  }

  /** Add words after those held, with a space if nothing else parts them. */
  void extend(String words) {
    String text = trailingSpace + words;
    take(size() > 0 && !Text.isBoundary(text, 0) ? " " + text : text, size());
  }

  void forget(int count) {
    spaces.subList(0, count).clear();
    words.subList(0, count).clear();
  }

  private void take(String text, int kept) {
    List<int[]> spans = Text.spans(text, 0, text.length());
    for (int[] span : spans) {
      if (text.codePointCount(span[0], span[1]) > WORD_CHARACTERS) {
        throw new UnfalterException(
            "a word is over 100,000 characters; check that this is a transcript");
      }
    }
    Decoder.keep(spaces, kept);
    Decoder.keep(words, kept);
    int end = 0;
    for (int[] span : spans) {
      String space = text.substring(end, span[0]);
      spaces.add(space.equals(" ") ? " " : space);
      words.add(new Token(text.substring(span[0], span[1])));
      end = span[1];
    }
    trailingSpace = text.substring(end);
  }
}
