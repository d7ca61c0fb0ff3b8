package dev.unfalter.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One segment's text. After a pause, some recognisers start their hypothesis afresh with no final
 * result, and some then send the whole of it at the end. Android marks neither, so both are told
 * from the words. In doubt the words stay, since a repeat does less harm than a loss.
 */
final class Utterance {
  private static final long PAUSE_MS = 1500;
  private static final int SHORTEST_HALVED_WORDS = 4;

  /** What was heard before the recogniser last started afresh. */
  private String earlier = "";

  private String current = "";
  private long changedMs;

  /** Take a hypothesis that is not blank, and give all of the segment so far. */
  String hear(String hypothesis, boolean isFinal, long nowMs) {
    List<String> words = keys(hypothesis);
    List<String> before = keys(current);
    if (includesEarlier(words, before.size())) {
      earlier = "";
    } else if (startsAfresh(before, words, isFinal, nowMs - changedMs >= PAUSE_MS)) {
      earlier += current + " ";
    }
    if (!words.equals(before)) {
      changedMs = nowMs;
    }
    current = hypothesis;
    return earlier + current;
  }

  /** It has grown at once by many words, and its start has most of the earlier ones. */
  private boolean includesEarlier(List<String> words, int wordsBefore) {
    List<String> kept = keys(earlier);
    List<String> shared = new ArrayList<>(kept);
    shared.retainAll(words.subList(0, Math.min(words.size(), kept.size())));
    return 2 * (words.size() - wordsBefore) >= kept.size() && 2 * shared.size() > kept.size();
  }

  /** A revision keeps most of a hypothesis's length, and comes while the speaker is talking. */
  private static boolean startsAfresh(
      List<String> before, List<String> words, boolean isFinal, boolean followsPause) {
    if (before.isEmpty() || words.isEmpty()) {
      return false;
    }
    boolean isHalved = before.size() >= SHORTEST_HALVED_WORDS && 2 * words.size() <= before.size();
    boolean hasNumber = words.toString().matches(".*\\d.*");
    if (hasNumber && (isFinal || !followsPause)) {
      return false; // Many words may have been rewritten as a few digits.
    }
    if (isFinal) {
      // A final result often follows a pause and revises much, so it must be far shorter.
      return isHalved && followsPause && 4 * words.size() <= before.size();
    }
    List<String> shared = new ArrayList<>(before);
    shared.retainAll(words);
    return isHalved || followsPause && 2 * shared.size() <= before.size();
  }

  /** The words, with no case or punctuation, which a recogniser often changes. */
  private static List<String> keys(String text) {
    List<String> keys = new ArrayList<>();
    for (String word : text.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}']+")) {
      if (!word.isEmpty()) {
        keys.add(word);
      }
    }
    return keys;
  }
}
