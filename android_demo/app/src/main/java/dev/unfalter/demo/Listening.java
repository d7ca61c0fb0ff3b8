package dev.unfalter.demo;

/** Keeps a recogniser listening: its session ends after an utterance, or after a silence. */
final class Listening implements Recogniser.Listener, Runnable {
  private static final int MOST_FAILURES = 5;
  private static final long RESTART_MS = 100;
  private static final long LAST_RESULT_MS = 3000;

  private final Recogniser recogniser;
  private final Threads threads;
  private final Screen screen;
  private boolean onDevice;
  private boolean stopped;
  private boolean isInSession;
  private boolean isFinishing;
  private Utterance utterance = new Utterance();
  private int failures;

  Listening(Recogniser recogniser, Threads threads, Screen screen) {
    this.recogniser = recogniser;
    this.threads = threads;
    this.screen = screen;
    onDevice = recogniser.isAvailable(true);
  }

  /** Start the next session. */
  @Override
  public void run() {
    if (stopped) {
      return;
    }
    if (!recogniser.isAvailable(onDevice)) {
      screen.stop(Status.NO_RECOGNISER);
      return;
    }
    screen.setStatus(onDevice ? Status.LISTENING_ON_DEVICE : Status.LISTENING);
    isInSession = true;
    recogniser.start(onDevice, this);
  }

  /** Stop the screen once the last words are heard, or once they are overdue. */
  void finish() {
    if (!isInSession) {
      screen.stop(Status.IDLE);
    } else if (!isFinishing) {
      isFinishing = true;
      screen.setStatus(Status.FINISHING);
      recogniser.finish();
      threads.main(
          new Runnable() {
            @Override
            public void run() {
              if (!stopped) {
                screen.stop(Status.IDLE);
              }
            }
          },
          LAST_RESULT_MS);
    }
  }

  void stop() {
    stopped = true;
    recogniser.stop();
  }

  @Override
  public void heard(String hypothesis, boolean isFinal) {
    failures = 0;
    // Some recognisers send an empty result between two real ones, or after the last.
    if (!hypothesis.trim().isEmpty()) {
      screen.hear(utterance.hear(hypothesis, isFinal, threads.nowMs()));
    }
    if (isFinal) {
      endSegment();
    }
  }

  private void endSegment() {
    utterance = new Utterance();
    screen.endSegment();
  }

  /** Whether to start another. Some recognisers report the end of one session twice. */
  private boolean endSession() {
    boolean wasInSession = isInSession;
    isInSession = false;
    endSegment();
    if (isFinishing) {
      screen.stop(Status.IDLE);
    }
    return wasInSession && !isFinishing;
  }

  @Override
  public void ended() {
    if (endSession()) {
      threads.main(this, 0);
    }
  }

  @Override
  public void failed(Recogniser.Failure failure) {
    if (!endSession()) {
      return;
    }
    if (failure == Recogniser.Failure.SILENCE) {
      failures = 0;
      threads.main(this, RESTART_MS);
    } else if (failure == Recogniser.Failure.LANGUAGE
        && onDevice
        && recogniser.isAvailable(false)) {
      // English has not been downloaded for the on-device recogniser.
      onDevice = false;
      recogniser.stop();
      threads.main(this, RESTART_MS);
    } else if (failure == Recogniser.Failure.PASSING && ++failures < MOST_FAILURES) {
      recogniser.stop();
      threads.main(this, RESTART_MS << failures);
    } else {
      screen.stop(status(failure));
    }
  }

  private static Status status(Recogniser.Failure failure) {
    switch (failure) {
      case LANGUAGE:
        return Status.NO_LANGUAGE;
      case PERMISSION:
        return Status.NO_PERMISSION;
      case NETWORK:
        return Status.NO_NETWORK;
      case MICROPHONE:
        return Status.NO_MICROPHONE;
      default:
        return Status.RECOGNISER_FAILED;
    }
  }
}
