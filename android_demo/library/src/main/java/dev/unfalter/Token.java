package dev.unfalter;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A written word: what the model is told about it, and whether it ends a sentence. */
final class Token {
  private static final String CLOSERS = "\"')]}\u2019\u201d\u00bb";
  private static final List<String> ABBREVIATIONS =
      Arrays.asList("mr mrs ms dr prof st mt sr jr vs gen sen rev gov".split(" "));
  private static final String LETTER = "[\\p{L}\\p{Nl}\\p{No}]";
  private static final Pattern INITIALS = Pattern.compile("(?:" + LETTER + "\\.)*+" + LETTER);
  private static final Pattern PAUSE = Pattern.compile("[,\u2010-\u2015\u2026-]+|\\.{2,}");

  /** For a text that is all whitespace. */
  private static final Pattern BLANK_LINE = Pattern.compile("\n[^\n]*\n|\r[^\n\r]*\r|\u2029");

  final String text;

  /** Where the word starts and stops once the punctuation at its edges is left out. */
  final int start;

  final int stop;

  /** The spelling without case or edge punctuation; empty for a word of symbols alone. */
  final String key;

  final boolean cutOff;
  final boolean comma;

  Token(String text) {
    this.text = text;
    start = letterStart(text);
    stop = letterStop(text, start);
    String plain = text;
    if (!Text.isAscii(text)) {
      plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
      plain = plain.replace('\u2018', '\'').replace('\u2019', '\'').replace('\u02bc', '\'');
    }
    plain = plain.replace('`', '\'');
    int first = letterStart(plain);
    int last = letterStop(plain, first);
    String tail = plain.substring(last);
    key = plain.substring(first, last).toLowerCase(Locale.ROOT);
    // Two hyphens are a dash between whole words.
    cutOff =
        !tail.isEmpty() && "-\u2010\u2011".indexOf(tail.charAt(0)) >= 0 && !tail.startsWith("--");
    comma = (first < last ? tail : plain).contains(",");
  }

  static List<String> keys(List<String> words) {
    List<String> keys = new ArrayList<>();
    for (String word : words) {
      keys.add(new Token(word).key);
    }
    return keys;
  }

  /** A key up to its apostrophe. */
  static String stem(String key) {
    int apostrophe = key.indexOf('\'');
    return apostrophe < 0 ? key : key.substring(0, apostrophe);
  }

  /** The word as written, less the punctuation at its edges. */
  String letters() {
    return text.substring(start, stop);
  }

  boolean isHesitation() {
    return Lexicon.HESITATIONS.contains(key);
  }

  /** Whether the word is only a comma, a dash or an ellipsis. */
  boolean isPause() {
    return start == stop && PAUSE.matcher(text).matches();
  }

  boolean endsSentence() {
    String bare = Text.stripEnd(text, CLOSERS);
    if (bare.endsWith("?") || bare.endsWith("!")) {
      return true;
    }
    if (!bare.endsWith(".") || bare.endsWith("..")) {
      return false;
    }
    String stem = bare.substring(Math.min(start, bare.length() - 1), bare.length() - 1);
    return !ABBREVIATIONS.contains(stem.toLowerCase(Locale.ROOT))
        && !INITIALS.matcher(stem).matches();
  }

  /** Whether no repair can span the gap after it: a sentence ends, or a speaker is named. */
  boolean closesUtterance(String spaceAfter) {
    return endsSentence()
        || (!spaceAfter.equals(" ") && BLANK_LINE.matcher(spaceAfter).find())
        || (text.endsWith(":") && !Text.isLower(text));
  }

  private static int letterStart(String text) {
    int start = 0;
    while (start < text.length() && !Text.isLetterOrNumber(text.codePointAt(start))) {
      start = Text.next(text, start);
    }
    return start;
  }

  private static int letterStop(String text, int start) {
    int stop = text.length();
    while (stop > start) {
      int c = text.codePointBefore(stop);
      // A combining mark belongs to the letter before it.
      if (Text.isLetterOrNumber(c) || Text.isMark(c)) {
        break;
      }
      stop -= Character.charCount(c);
    }
    return stop;
  }
}
