package dev.unfalter.demo;

import dev.unfalter.Cleaner;
import dev.unfalter.Level;
import dev.unfalter.Result;
import dev.unfalter.Stream;
import dev.unfalter.UnfalterException;
import dev.unfalter.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Owns the model and the transcript. It is used on the worker thread alone. */
final class Captioner {
  /** What there is to show at one moment. */
  static final class Captions {
    static final Captions NONE = new Captions(Collections.<Result>emptyList(), 0, "");

    /** The latest segments, oldest first. */
    final List<Result> segments;

    /** The mean so far; 0 before any word. */
    final double wordUs;

    final String error;

    Captions(List<Result> segments, double wordUs, String error) {
      this.segments = segments;
      this.wordUs = wordUs;
      this.error = error;
    }
  }

  private static final int MOST_SEGMENTS = 12;

  private final Assets assets;
  private final List<String> heard = new ArrayList<>();
  private final List<Result> results = new ArrayList<>();
  private Cleaner loaded;
  private String model;
  private Stream stream;
  private Level level;
  private double patience;
  private long nanoseconds;
  private int words;

  Captioner(Assets assets) {
    this.assets = assets;
  }

  /**
   * Show these hypotheses, of which only the last can be open. Those shown before are not redone.
   */
  Captions show(
      List<String> hypotheses,
      boolean lastIsOpen,
      String newModel,
      Level newLevel,
      double newPatience) {
    try {
      if (!newModel.equals(model)) {
        load(newModel);
      }
      if (stream == null || newLevel != level || newPatience != patience) {
        Stream configured = loaded.withLevel(newLevel).withPatience(newPatience).stream();
        if (stream != null) {
          stream.close();
        }
        stream = configured;
        level = newLevel;
        patience = newPatience;
        heard.clear();
        results.clear();
      }
      List<Result> now = new ArrayList<>();
      for (int at = 0; at < hypotheses.size(); at++) {
        now.add(clean(hypotheses.get(at), !lastIsOpen || at < hypotheses.size() - 1));
      }
      heard.clear();
      heard.addAll(hypotheses);
      results.clear();
      results.addAll(now);
      return new Captions(now, nanoseconds / 1e3 / Math.max(1, words), "");
    } catch (IOException | UnfalterException | LinkageError error) {
      return new Captions(new ArrayList<>(results), 0, String.valueOf(error.getMessage()));
    }
  }

  /** If the new model fails to load, the old one is still there to go back to. */
  private void load(String name) throws IOException {
    Cleaner cleaner = new Cleaner(assets.model(name));
    close();
    loaded = cleaner;
    model = name;
    stream = null;
    nanoseconds = 0;
    words = 0;
  }

  /** Add a segment to a list, and drop the oldest if it is then too long. */
  static void add(List<String> hypotheses, String hypothesis) {
    hypotheses.add(hypothesis);
    hypotheses.subList(0, Math.max(0, hypotheses.size() - MOST_SEGMENTS)).clear();
  }

  private Result clean(String hypothesis, boolean isFinal) {
    int known = heard.indexOf(hypothesis);
    if (isFinal && known >= 0 && results.get(known).isFinal()) {
      return results.get(known);
    }
    long start = System.nanoTime();
    Result result = stream.update(hypothesis, isFinal);
    nanoseconds += System.nanoTime() - start;
    words += newWords(result);
    return result;
  }

  /** The words that the model had to read: those after the start shared with the open segment. */
  private int newWords(Result result) {
    Result last = results.isEmpty() ? null : results.get(results.size() - 1);
    List<Word> before =
        last == null || last.isFinal() ? Collections.<Word>emptyList() : last.getWords();
    List<Word> after = result.getWords();
    int shared = 0;
    while (shared < Math.min(before.size(), after.size())
        && before.get(shared).getText().equals(after.get(shared).getText())) {
      shared++;
    }
    return after.size() - shared;
  }

  void close() {
    if (loaded != null) {
      loaded.close();
    }
  }
}
