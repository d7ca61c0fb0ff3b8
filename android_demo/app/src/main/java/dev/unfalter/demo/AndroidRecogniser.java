package dev.unfalter.demo;

import android.content.Context;
import android.content.Intent;
import android.os.Build;
import android.os.Bundle;
import android.speech.RecognitionListener;
import android.speech.RecognizerIntent;
import android.speech.SpeechRecognizer;
import java.util.List;

/** Android's SpeechRecognizer, with partial results. */
final class AndroidRecogniser implements Recogniser {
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
    service.startListening(
        new Intent(RecognizerIntent.ACTION_RECOGNIZE_SPEECH)
            .putExtra(
                RecognizerIntent.EXTRA_LANGUAGE_MODEL, RecognizerIntent.LANGUAGE_MODEL_FREE_FORM)
            .putExtra(RecognizerIntent.EXTRA_LANGUAGE, "en-US")
            .putExtra(RecognizerIntent.EXTRA_PARTIAL_RESULTS, true));
  }

  @Override
  public void stop() {
    if (service != null) {
      service.destroy();
      service = null;
    }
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
      List<String> ranked =
          results == null ? null : results.getStringArrayList(SpeechRecognizer.RESULTS_RECOGNITION);
      if (owner == service) {
        listener.heard(ranked == null || ranked.isEmpty() ? "" : ranked.get(0), isFinal);
      }
    }

    @Override
    public void onPartialResults(Bundle results) {
      forward(results, false);
    }

    @Override
    public void onResults(Bundle results) {
      forward(results, true);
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
