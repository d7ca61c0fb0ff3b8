package dev.unfalter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Splits words by greedy longest match, as BERT does. */
final class Vocabulary {
  static final int PIECES_PER_WORD = 6;
  private static final int UNKNOWN = 1;
  private static final int LONGEST_WORD = 48;

  private final Map<String, Integer> ids = new HashMap<>();

  Vocabulary(String[] pieces) {
    for (int id = 0; id < pieces.length; id++) {
      ids.put(pieces[id], id);
    }
  }

  boolean contains(String key) {
    return ids.containsKey(key);
  }

  /** The ids of a normalised word, padded with zeros. A long one keeps its first five and last. */
  int[] encode(String key) {
    List<Integer> found = split(key);
    int[] pieces = new int[PIECES_PER_WORD];
    for (int at = 0; at < found.size(); at++) {
      pieces[Math.min(at, PIECES_PER_WORD - 1)] = found.get(at);
    }
    return pieces;
  }

  private List<Integer> split(String key) {
    List<Integer> found = new ArrayList<>();
    if (contains(key) || key.isEmpty() || Text.length(key) > LONGEST_WORD) {
      found.add(contains(key) ? ids.get(key) : UNKNOWN);
      return found;
    }
    for (int start = 0, stop; start < key.length(); start = stop) {
      String mark = start > 0 ? "##" : "";
      stop = key.length();
      while (!contains(mark + key.substring(start, stop)) && stop > Text.next(key, start)) {
        stop = key.offsetByCodePoints(stop, -1);
      }
      Integer id = ids.get(mark + key.substring(start, stop));
      found.add(id == null ? UNKNOWN : id);
    }
    return found;
  }
}
