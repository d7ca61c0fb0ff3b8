package dev.unfalter;

import java.util.ArrayList;
import java.util.List;

/** Finds, in a recogniser's whole hypothesis, the end of the words that were handed over. */
final class Handover {
  private static final int TAIL_CHARACTERS = 200;

  /** How far a rewrite of earlier words may move that end, and still be followed. */
  private static final int DRIFT_CHARACTERS = 2000;

  private int end;
  private String tail = "";

  /** Note that this text, as it was heard, has been handed over too. */
  void extend(String text) {
    end += text.length();
    tail += text;
    tail = tail.substring(Math.max(0, tail.length() - TAIL_CHARACTERS));
  }

  /** The hypothesis less the handed words. {@code held} is what followed them until now. */
  String rest(String hypothesis, String held) {
    if (!hypothesis.startsWith(tail, end - tail.length()) || !Text.isBoundary(hypothesis, end)) {
      int found = findEnd(hypothesis, held);
      if (found < 0) {
        return "";
      }
      end = found;
      tail = hypothesis.substring(Math.max(0, end - TAIL_CHARACTERS), end);
    }
    return (Text.isBoundary(hypothesis, end) ? "" : " ") + hypothesis.substring(end);
  }

  /** Align the rewritten words with the old. Negative if the hypothesis stops short. */
  private int findEnd(String hypothesis, String held) {
    int first = Math.max(0, end - DRIFT_CHARACTERS);
    List<int[]> spans = Text.spans(hypothesis, first, end + DRIFT_CHARACTERS);
    List<String> now = new ArrayList<>();
    for (int[] span : spans) {
      now.add(new Token(hypothesis.substring(span[0], span[1])).key);
    }
    List<String> old = Token.keys(Text.split(tail + " " + held));
    List<int[]> pairs = new ArrayList<>();
    match(old, 0, old.size(), now, 0, now.size(), pairs);
    if (pairs.isEmpty()) {
      // Nothing says that these words were seen before, and to drop them could lose speech.
      return Text.split(hypothesis).isEmpty() ? -1 : 0;
    }
    int handed = Text.split(tail).size();
    int count = 0;
    int least = 0;
    for (int[] pair : pairs) {
      count = Math.max(least, pair[1] + handed - pair[0]);
      if (pair[0] >= handed) {
        break;
      }
      least = pair[1] + 1;
    }
    return count > spans.size() ? -1 : count > 0 ? spans.get(count - 1)[1] : first;
  }

  /** Add the places of the words that both have, in order: the longest run, and those around it. */
  private static void match(
      List<String> old,
      int start,
      int stop,
      List<String> now,
      int from,
      int to,
      List<int[]> pairs) {
    int[] best = {start, from, 0};
    for (int at = start; at < stop; at++) {
      for (int place = from; place < to; place++) {
        int size = 0;
        while (at + size < stop
            && place + size < to
            && old.get(at + size).equals(now.get(place + size))) {
          size++;
        }
        best = size > best[2] ? new int[] {at, place, size} : best;
      }
    }
    if (best[2] > 0) {
      match(old, start, best[0], now, from, best[1], pairs);
      for (int step = 0; step < best[2]; step++) {
        pairs.add(new int[] {best[0] + step, best[1] + step});
      }
      match(old, best[0] + best[2], stop, now, best[1] + best[2], to, pairs);
    }
  }
}
