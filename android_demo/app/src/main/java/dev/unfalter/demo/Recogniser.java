package dev.unfalter.demo;

/** A speech recogniser. A session hears one segment or more. All calls are on the main thread. */
interface Recogniser {
  /** Why a session ended with no result. */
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
    /** A final hypothesis ends a segment. */
    void heard(String hypothesis, boolean isFinal);

    /** The session is over, and all of its results have been given. */
    void ended();

    void failed(Failure failure);
  }

  boolean isAvailable(boolean onDevice);

  void start(boolean onDevice, Listener listener);

  /** Stop recording. The listener still hears the rest, and then the end or a failure. */
  void finish();

  /** Free the microphone. The listener hears no more. */
  void stop();
}
