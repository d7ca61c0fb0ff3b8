package dev.unfalter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The decode loop: which words are waiting, tentative or committed, and with what label. */
final class Decoder {
  private static final int LABELS = Label.values().length;

  private final Context context;
  private final Policy policy;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Integer> starts = new ArrayList<>(Collections.singleton(0));
  private final List<Label> committed = new ArrayList<>();
  private final List<Label> window = new ArrayList<>();
  private boolean stale;

  /** How many of the newest words wait. */
  int waiting;

  Decoder(Context context, Policy policy) {
    this.context = context;
    this.policy = policy;
  }

  int committedWords() {
    return committed.size();
  }

  Label label(int position) {
    int settled = committed.size();
    return position < settled ? committed.get(position) : window.get(position - settled);
  }

  /** Take the next word, which may open a new utterance. */
  void push(Token token, boolean opens) {
    if (opens && !tokens.isEmpty()) {
      end();
      starts.add(tokens.size());
    } else if (tokens.size() - committed.size() == policy.windowWords) {
      refresh();
      committed.add(window.get(0));
    }
    tokens.add(token);
    stale = true;
  }

  /**
   * Bring the window up to date. One that nobody reads and that commits no word is never tagged.
   */
  void refresh() {
    if (stale) {
      Context.Scores scores = context.tag(tokens, lastStart(), false);
      window.clear();
      choose(scores, window);
      int count = scores.waits.length;
      waiting = Math.min(count, policy.maxWaitWords);
      while (waiting > 0 && scores.waits[count - waiting] <= policy.waitThreshold) {
        waiting--;
      }
      stale = false;
    }
  }

  /** Close the utterance and commit its words. */
  void end() {
    if (tokens.size() > committed.size()) {
      choose(context.tag(tokens, lastStart(), true), committed);
    }
    clearWindow(false);
  }

  /** Go back to the state after the first so many words. */
  void rewind(int position) {
    keep(tokens, position);
    while (starts.size() > 1 && lastStart() >= position) {
      starts.remove(starts.size() - 1);
    }
    if (position == 0) {
      starts.set(0, 0);
    }
    keep(committed, Math.max(0, Math.max(lastStart(), position - policy.windowWords)));
    context.rewind(position);
    clearWindow(position > 0);
  }

  /** Drop the oldest words, which are committed, and count from the next. */
  void forget(int count) {
    tokens.subList(0, count).clear();
    committed.subList(0, count).clear();
    starts.subList(0, utteranceAfter(count) - 1).clear();
    for (int at = 0; at < starts.size(); at++) {
      starts.set(at, starts.get(at) - count);
    }
    context.forget(count);
  }

  /** A word among those of its utterance that a guard may read. */
  Neighbourhood neighbourhood(int position) {
    int following = utteranceAfter(position);
    int first = Math.max(0, position + 1 - policy.windowWords);
    int start = Math.max(first, starts.get(following - 1));
    int stop = following < starts.size() ? starts.get(following) : tokens.size();
    List<Token> words = tokens.subList(start, Math.min(stop, position + policy.windowWords));
    return new Neighbourhood(words, position - start, tokens.subList(first, start));
  }

  private int utteranceAfter(int position) {
    int found = Collections.binarySearch(starts, position);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private int lastStart() {
    return starts.get(starts.size() - 1);
  }

  private void clearWindow(boolean isStale) {
    window.clear();
    waiting = 0;
    stale = isStale;
  }

  /** The paper's positive class is decided first, as one class. */
  private void choose(Context.Scores scores, List<Label> labels) {
    for (int at = 0; at < scores.labels.length; at += LABELS) {
      double fluent = scores.labels[at];
      double reparandum = scores.labels[at + 1];
      double interregnum = scores.labels[at + 2];
      double filler = scores.labels[at + 3];
      double marker = scores.labels[at + 4];
      if (reparandum + interregnum > policy.disfluentThreshold) {
        labels.add(reparandum >= interregnum ? Label.REPARANDUM : Label.INTERREGNUM);
      } else if (fluent >= filler && fluent >= marker) {
        labels.add(Label.FLUENT);
      } else {
        labels.add(filler >= marker ? Label.FILLER : Label.MARKER);
      }
    }
  }

  static void keep(List<?> list, int count) {
    list.subList(Math.min(count, list.size()), list.size()).clear();
  }
}
