package dev.unfalter.demo;

/** A speech recogniser that hears one utterance at a time. All calls are on the main thread. */
interface Recogniser {
  /** Why an utterance ended with no result. */
  enum Failure {
    /** Nobody spoke, or nothing was understood. */
    SILENCE,
    /** The service is busy or has gone away, and may be back. */
    PASSING,
    LANGUAGE,
    PERMISSION,
    NETWORK,
    MICROPHONE
  }

  /** Takes what is heard. */
  interface Listener {
    void heard(String hypothesis, boolean isFinal);

    void failed(Failure failure);
  }

  boolean isAvailable(boolean onDevice);

  void start(boolean onDevice, Listener listener);

  /** Free the microphone. The listener hears no more. */
  void stop();
}
