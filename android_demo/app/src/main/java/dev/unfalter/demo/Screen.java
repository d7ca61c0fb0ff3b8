package dev.unfalter.demo;

import dev.unfalter.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The main screen's logic. It outlives a rotation, and is used on the main thread alone; the model
 * runs on the worker.
 */
final class Screen {
  private static final long REPLAY_WORD_MS = 250;
  private static final int REPLAY_SHORTEST_WORDS = 12;
  private static final int REPLAY_UTTERANCES = 8;

  private final Assets assets;
  private final Recogniser recogniser;
  private final Threads threads;
  private final Captioner captioner;
  private final List<String> hypotheses = new ArrayList<>();
  private boolean lastIsOpen;
  private Listening listening;
  private Replay replay;
  private Runnable view;

  final List<String> models;
  String model = Assets.DEFAULT_MODEL;
  Status status = Status.IDLE;
  Level level = Level.REPAIRS;
  double patience = 0.2;
  Captioner.Captions captions = Captioner.Captions.NONE;

  Screen(Assets assets, Recogniser recogniser, Threads threads) {
    this.assets = assets;
    this.recogniser = recogniser;
    this.threads = threads;
    models = assets.models();
    captioner = new Captioner(assets);
    refresh();
  }

  /** Call this now and after every change; null for no view. */
  void attach(Runnable newView) {
    view = newView;
    redraw();
  }

  void listen() {
    stop(Status.IDLE);
    listening = new Listening(recogniser, threads, this);
    listening.run();
  }

  void replay() {
    stop(Status.REPLAYING);
    hypotheses.clear();
    try {
      replay = new Replay(assets.meeting());
    } catch (IOException error) {
      throw new IllegalStateException("the app was built without its sample", error);
    }
    replay.run();
  }

  /** Show typed text as a hypothesis that is still open. */
  void type(String text) {
    if (status != Status.IDLE) {
      stop(Status.IDLE);
    }
    hear(text);
  }

  /** Stop as the user asks. A recogniser is given time for the words that it has yet to send. */
  void finish() {
    if (listening == null) {
      stop(Status.IDLE);
    } else {
      listening.finish();
    }
  }

  /** Stop listening or replaying at once. The words so far become final. */
  void stop(Status reason) {
    if (listening != null) {
      listening.stop();
    }
    listening = null;
    replay = null;
    endSegment();
    setStatus(reason);
  }

  void configure(Level newLevel, double newPatience) {
    level = newLevel;
    patience = newPatience;
    refresh();
  }

  /** Clean all that is shown again, with another of the {@link #models}. */
  void choose(String newModel) {
    model = newModel;
    refresh();
  }

  void close() {
    view = null;
    stop(Status.IDLE);
    threads.background(
        new Runnable() {
          @Override
          public void run() {
            captioner.close();
          }
        });
  }

  void setStatus(Status newStatus) {
    status = newStatus;
    redraw();
  }

  void hear(String hypothesis) {
    if (lastIsOpen) {
      hypotheses.remove(hypotheses.size() - 1);
    }
    lastIsOpen = !hypothesis.trim().isEmpty();
    if (lastIsOpen) {
      Captioner.add(hypotheses, hypothesis);
    }
    refresh();
  }

  void endSegment() {
    if (lastIsOpen) {
      lastIsOpen = false;
      refresh();
    }
  }

  private void redraw() {
    if (view != null) {
      view.run();
    }
  }

  private void refresh() {
    threads.background(new Refresh());
  }

  /** Takes a copy of the state to the worker, and the captions back. */
  private final class Refresh implements Runnable {
    private final List<String> heard = new ArrayList<>(hypotheses);
    private final boolean isOpen = lastIsOpen;
    private final String chosenModel = model;
    private final Level chosenLevel = level;
    private final double chosenPatience = patience;

    @Override
    public void run() {
      final Captioner.Captions made =
          captioner.show(heard, isOpen, chosenModel, chosenLevel, chosenPatience);
      threads.main(
          new Runnable() {
            @Override
            public void run() {
              captions = made;
              redraw();
            }
          },
          0);
    }
  }

  /** Says the meeting's first long utterances, a word at a time. */
  private final class Replay implements Runnable {
    private final List<List<String>> utterances = new ArrayList<>();
    private String said = "";

    Replay(List<List<String>> meeting) {
      for (List<String> words : meeting) {
        if (words.size() >= REPLAY_SHORTEST_WORDS && utterances.size() < REPLAY_UTTERANCES) {
          utterances.add(words);
        }
      }
    }

    @Override
    public void run() {
      if (replay != this) {
        return;
      }
      if (utterances.isEmpty()) {
        stop(Status.IDLE);
        return;
      }
      if (utterances.get(0).isEmpty()) {
        utterances.remove(0);
        said = "";
        endSegment();
      } else {
        said = (said + " " + utterances.get(0).remove(0)).trim();
        hear(said);
      }
      threads.main(this, REPLAY_WORD_MS);
    }
  }
}
