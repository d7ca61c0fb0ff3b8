package dev.unfalter.demo;

import android.content.Context;
import android.content.Intent;
import android.os.Build;
import android.os.Bundle;
import android.speech.RecognitionListener;
import android.speech.RecognizerIntent;
import android.speech.SpeechRecognizer;
import java.util.List;

/** Android's SpeechRecognizer, with partial results, in a segmented session where it has one. */
final class AndroidRecogniser implements Recogniser {
  /** Google's recognisers put the newest words under this key, which Android does not document. */
  private static final String UNSTABLE_TEXT = "android.speech.extra.UNSTABLE_TEXT";

  private static final int SESSION_SILENCE_MS = 10_000;

  private final Context context;
  private SpeechRecognizer service;

  AndroidRecogniser(Context context) {
    this.context = context.getApplicationContext();
  }

  @Override
  public boolean isAvailable(boolean onDevice) {
    return onDevice
        ? Build.VERSION.SDK_INT >= Build.VERSION_CODES.S
            && SpeechRecognizer.isOnDeviceRecognitionAvailable(context)
        : SpeechRecognizer.isRecognitionAvailable(context);
  }

  @Override
  public void start(boolean onDevice, Listener listener) {
    if (service == null) {
      service =
          onDevice && Build.VERSION.SDK_INT >= Build.VERSION_CODES.S
              ? SpeechRecognizer.createOnDeviceSpeechRecognizer(context)
              : SpeechRecognizer.createSpeechRecognizer(context);
      service.setRecognitionListener(new Forwarder(service, listener));
    }
    Intent request =
        new Intent(RecognizerIntent.ACTION_RECOGNIZE_SPEECH)
            .putExtra(
                RecognizerIntent.EXTRA_LANGUAGE_MODEL, RecognizerIntent.LANGUAGE_MODEL_FREE_FORM)
            .putExtra(RecognizerIntent.EXTRA_LANGUAGE, "en-US")
            .putExtra(RecognizerIntent.EXTRA_PARTIAL_RESULTS, true);
    if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU) {
      // The microphone then stays open between segments, where a restart would lose words.
      String silence = RecognizerIntent.EXTRA_SPEECH_INPUT_COMPLETE_SILENCE_LENGTH_MILLIS;
      request.putExtra(RecognizerIntent.EXTRA_SEGMENTED_SESSION, silence);
      request.putExtra(silence, SESSION_SILENCE_MS);
    }
    service.startListening(request);
  }

  @Override
  public void finish() {
    service.stopListening();
  }

  @Override
  public void stop() {
    if (service != null) {
      service.destroy();
      service = null;
    }
  }

  /** The best hypothesis under a key, which some recognisers give as a list and some alone. */
  @SuppressWarnings("deprecation") // The typed getters log an error for the other type.
  private static String best(Bundle results, String key) {
    Object value = results == null ? null : results.get(key);
    if (value instanceof List) {
      value = ((List<?>) value).isEmpty() ? null : ((List<?>) value).get(0);
    }
    return value == null ? "" : value.toString().trim();
  }

  private static Failure failure(int code) {
    switch (code) {
      case SpeechRecognizer.ERROR_NO_MATCH:
      case SpeechRecognizer.ERROR_SPEECH_TIMEOUT:
        return Failure.SILENCE;
      case SpeechRecognizer.ERROR_LANGUAGE_NOT_SUPPORTED:
      case SpeechRecognizer.ERROR_LANGUAGE_UNAVAILABLE:
        return Failure.LANGUAGE;
      case SpeechRecognizer.ERROR_INSUFFICIENT_PERMISSIONS:
        return Failure.PERMISSION;
      case SpeechRecognizer.ERROR_NETWORK:
      case SpeechRecognizer.ERROR_NETWORK_TIMEOUT:
        return Failure.NETWORK;
      case SpeechRecognizer.ERROR_AUDIO:
        return Failure.MICROPHONE;
      default:
        return Failure.PASSING;
    }
  }

  /** Passes on one service's results, for as long as that service is the current one. */
  private final class Forwarder implements RecognitionListener {
    private final SpeechRecognizer owner;
    private final Listener listener;

    Forwarder(SpeechRecognizer owner, Listener listener) {
      this.owner = owner;
      this.listener = listener;
    }

    private void forward(Bundle results, boolean isFinal) {
      String stable = best(results, SpeechRecognizer.RESULTS_RECOGNITION);
      String unstable = isFinal ? "" : best(results, UNSTABLE_TEXT);
      if (owner == service) {
        listener.heard((stable + " " + unstable).trim(), isFinal);
      }
    }

    @Override
    public void onPartialResults(Bundle results) {
      forward(results, false);
    }

    @Override
    public void onSegmentResults(Bundle results) {
      forward(results, true);
    }

    @Override
    public void onEndOfSegmentedSession() {
      if (owner == service) {
        listener.ended();
      }
    }

    /** A recogniser with no segments ends its session with this. */
    @Override
    public void onResults(Bundle results) {
      forward(results, true);
      onEndOfSegmentedSession();
    }

    @Override
    public void onError(int code) {
      if (owner == service) {
        listener.failed(failure(code));
      }
    }

    @Override
    public void onReadyForSpeech(Bundle params) {}

    @Override
    public void onBeginningOfSpeech() {}

    @Override
    public void onRmsChanged(float decibels) {}

    @Override
    public void onBufferReceived(byte[] buffer) {}

    @Override
    public void onEndOfSpeech() {}

    @Override
    public void onEvent(int type, Bundle params) {}
  }
}
