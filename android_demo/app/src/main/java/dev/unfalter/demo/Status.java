package dev.unfalter.demo;

/** What the app is doing, or why it has stopped. */
enum Status {
  IDLE,
  LISTENING_ON_DEVICE,
  LISTENING,
  FINISHING,
  REPLAYING,
  NO_PERMISSION,
  NO_RECOGNISER,
  NO_LANGUAGE,
  NO_NETWORK,
  NO_MICROPHONE,
  RECOGNISER_FAILED;

  boolean isListening() {
    return this == LISTENING || this == LISTENING_ON_DEVICE;
  }
}
