package dev.unfalter;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Python's string tests, by code point, since Java's own differ at the edges. */
final class Text {
  /** Python's \w, spelled out: Android's regular expressions and the JVM's disagree about it. */
  static final String WORD = "[\\p{L}\\p{N}_]";

  private Text() {}

  static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
  }

  static boolean isLetterOrNumber(int c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.LETTER_NUMBER
        || type == Character.OTHER_NUMBER;
  }

  static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  static boolean isAscii(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) > 127) {
        return false;
      }
    }
    return true;
  }

  static boolean isLetters(String text) {
    for (int at = 0; at < text.length(); at = next(text, at)) {
      if (!Character.isLetter(text.codePointAt(at))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** Whether it has a letter with a case, and all such letters are small. */
  static boolean isLower(String text) {
    return hasOnlyCase(text, 'l');
  }

  static boolean isUpper(String text) {
    return hasOnlyCase(text, 'u');
  }

  private static boolean hasOnlyCase(String text, char kind) {
    String cases = cases(text);
    int count = count(cases, kind);
    return count > 0 && count + count(cases, '_') == cases.length();
  }

  /** Whether each run of letters is a capital and then small letters. */
  static boolean isTitle(String text) {
    String cases = "_" + cases(text).replace('t', 'u');
    return cases.contains("u")
        && !cases.contains("_l")
        && !cases.contains("uu")
        && !cases.contains("lu");
  }

  /** A letter for each code point: lower, upper, title, or _ for none. */
  private static String cases(String text) {
    StringBuilder cases = new StringBuilder();
    for (int at = 0; at < text.length(); at = next(text, at)) {
      int c = text.codePointAt(at);
      boolean title = Character.isTitleCase(c);
      cases.append(
          title ? 't' : Character.isLowerCase(c) ? 'l' : Character.isUpperCase(c) ? 'u' : '_');
    }
    return cases.toString();
  }

  static boolean isUpperAt(String text, int at) {
    return at < text.length() && Character.isUpperCase(text.codePointAt(at));
  }

  /** The text with a capital at this place. */
  static String capitalised(String text, int at) {
    int stop = next(text, at);
    String upper = text.substring(at, stop).toUpperCase(Locale.ROOT);
    StringBuilder result = new StringBuilder(text.substring(0, at));
    if (length(upper) > 1) {
      // A ligature or a sharp s becomes two letters.
      result.append(upper.charAt(0)).append(upper.substring(1).toLowerCase(Locale.ROOT));
    } else {
      result.appendCodePoint(Character.toTitleCase(text.codePointAt(at)));
    }
    return result.append(text, stop, text.length()).toString();
  }

  static int next(String text, int at) {
    return at + Character.charCount(text.codePointAt(at));
  }

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  static int count(String text, char c) {
    int count = 0;
    for (int at = text.indexOf(c); at >= 0; at = text.indexOf(c, at + 1)) {
      count++;
    }
    return count;
  }

  static String stripEnd(String text, String marks) {
    int stop = text.length();
    while (stop > 0 && marks.indexOf(text.charAt(stop - 1)) >= 0) {
      stop--;
    }
    return text.substring(0, stop);
  }

  /** Whether a word would end here: the text does, or has a space. */
  static boolean isBoundary(String text, int at) {
    return at >= text.length() || isSpace(text.charAt(at));
  }

  /** The start and stop of each whitespace-separated word between two places. */
  static List<int[]> spans(String text, int from, int to) {
    List<int[]> spans = new ArrayList<>();
    int limit = Math.min(to, text.length());
    for (int at = from; at < limit; at++) {
      int start = at;
      while (at < limit && !isSpace(text.charAt(at))) {
        at++;
      }
      if (at > start) {
        spans.add(new int[] {start, at});
      }
    }
    return spans;
  }

  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    for (int[] span : spans(text, 0, text.length())) {
      words.add(text.substring(span[0], span[1]));
    }
    return words;
  }
}
