package dev.unfalter.demo;

/** Keeps a recogniser listening: it stops after each utterance, and after each silence. */
final class Listening implements Recogniser.Listener, Runnable {
  private static final int MOST_FAILURES = 5;
  private static final long RESTART_MS = 100;

  private final Recogniser recogniser;
  private final Threads threads;
  private final Screen screen;
  private boolean onDevice;
  private boolean stopped;
  private int failures;

  Listening(Recogniser recogniser, Threads threads, Screen screen) {
    this.recogniser = recogniser;
    this.threads = threads;
    this.screen = screen;
    onDevice = recogniser.isAvailable(true);
  }

  /** Listen for the next utterance. */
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
    recogniser.start(onDevice, this);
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
      screen.hear(hypothesis);
    }
    if (isFinal) {
      screen.endSegment();
      threads.main(this, 0);
    }
  }

  @Override
  public void failed(Recogniser.Failure failure) {
    screen.endSegment();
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
