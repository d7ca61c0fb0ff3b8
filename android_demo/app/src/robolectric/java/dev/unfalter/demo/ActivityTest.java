package dev.unfalter.demo;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.os.Bundle;
import android.os.Looper;
import android.speech.RecognitionListener;
import android.speech.RecognizerIntent;
import android.speech.SpeechRecognizer;
import android.text.Spanned;
import android.text.style.StrikethroughSpan;
import android.view.View;
import android.widget.Spinner;
import android.widget.TextView;
import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.FutureTask;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowSpeechRecognizer;
import org.robolectric.util.ReflectionHelpers;

/** The activities, with the APK's own resources and the x86-64 build of its libraries. */
@RunWith(RobolectricTestRunner.class)
@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(sdk = 35, qualifiers = "w360dp-h740dp-xhdpi")
public class ActivityTest {
  private static final String[] MICROPHONE = {Manifest.permission.RECORD_AUDIO};

  private static void settle() throws Exception {
    shadowOf(Looper.getMainLooper()).idle();
    FutureTask<Void> turn = new FutureTask<>(() -> null);
    new AndroidThreads().background(turn);
    turn.get();
    shadowOf(Looper.getMainLooper()).idle();
  }

  private static CharSequence text(Activity activity, int id) throws Exception {
    settle();
    return activity.<TextView>findViewById(id).getText();
  }

  private static Bundle results(String hypothesis) {
    Bundle results = new Bundle();
    results.putStringArrayList(
        SpeechRecognizer.RESULTS_RECOGNITION, new ArrayList<>(Collections.singleton(hypothesis)));
    return results;
  }

  private static void picture(Activity activity, String name) throws Exception {
    settle();
    View window = activity.getWindow().getDecorView();
    Bitmap bitmap =
        Bitmap.createBitmap(window.getWidth(), window.getHeight(), Bitmap.Config.ARGB_8888);
    window.draw(new Canvas(bitmap));
    try (OutputStream file = new FileOutputStream(new File(System.getProperty("pictures"), name))) {
      assertTrue(bitmap.compress(Bitmap.CompressFormat.PNG, 100, file));
    }
  }

  @Test
  public void speechIsCleanedThroughARotationUntilTheAppIsLeft() throws Exception {
    shadowOf(RuntimeEnvironment.getApplication()).grantPermissions(MICROPHONE);
    ActivityController<MainActivity> app = Robolectric.buildActivity(MainActivity.class).setup();
    app.get().findViewById(R.id.speak).performClick();
    settle();
    ShadowSpeechRecognizer speech = shadowOf(ShadowSpeechRecognizer.getLatestSpeechRecognizer());
    speech.triggerOnPartialResults(results("we we"));
    Activity upright = app.get();
    RuntimeEnvironment.setQualifiers("+land");
    app.recreate();
    assertNotSame(upright, app.get());
    speech.triggerOnResults(results("we we left"));
    assertEquals("we left", text(app.get(), R.id.clean).toString());
    Spanned heard = (Spanned) text(app.get(), R.id.heard);
    StrikethroughSpan[] struck = heard.getSpans(0, heard.length(), StrikethroughSpan.class);
    assertEquals(1, struck.length);
    assertEquals(2, heard.getSpanEnd(struck[0]));
    assertFalse(speech.isDestroyed());
    app.pause().stop().destroy();
    assertTrue(speech.isDestroyed());
  }

  @Test
  public void unstableWordsAndSegmentsShowAndStopWaitsForTheLast() throws Exception {
    shadowOf(RuntimeEnvironment.getApplication()).grantPermissions(MICROPHONE);
    try (ActivityController<MainActivity> app =
        Robolectric.buildActivity(MainActivity.class).setup()) {
      MainActivity activity = app.get();
      activity.findViewById(R.id.speak).performClick();
      settle();
      ShadowSpeechRecognizer speech = shadowOf(ShadowSpeechRecognizer.getLatestSpeechRecognizer());
      Intent request = speech.getLastRecognizerIntent();
      String kind = request.getStringExtra(RecognizerIntent.EXTRA_SEGMENTED_SESSION);
      assertTrue(request.getIntExtra(kind, 0) > 0);

      String unstable = "android.speech.extra.UNSTABLE_TEXT";
      Bundle partial = results("we");
      partial.putStringArrayList(unstable, new ArrayList<>(Collections.singleton(" left")));
      speech.triggerOnPartialResults(partial);
      assertEquals("we left ", text(activity, R.id.heard).toString());
      partial.putString(unstable, "left early");
      speech.triggerOnPartialResults(partial);
      assertEquals("we left early ", text(activity, R.id.heard).toString());

      // Robolectric has no triggers for segments.
      Object state = ReflectionHelpers.callInstanceMethod(speech, "getState");
      RecognitionListener listener = ReflectionHelpers.getField(state, "recognitionListener");
      listener.onSegmentResults(results("we left early"));
      speech.triggerOnPartialResults(results("they"));
      activity.findViewById(R.id.speak).performClick();
      assertEquals("Waiting for the last words.", text(activity, R.id.status).toString());
      assertFalse(speech.isDestroyed());
      listener.onSegmentResults(results("they they stayed"));
      listener.onEndOfSegmentedSession();
      assertEquals("we left early\nthey stayed", text(activity, R.id.clean).toString());
      assertTrue(speech.isDestroyed());
    }
  }

  @Test
  public void aRefusedPermissionIsExplainedAndTypingStillWorks() throws Exception {
    try (ActivityController<MainActivity> app =
        Robolectric.buildActivity(MainActivity.class).setup()) {
      MainActivity activity = app.get();
      activity.findViewById(R.id.speak).performClick();
      assertEquals(
          MICROPHONE[0], shadowOf(activity).getLastRequestedPermission().requestedPermissions[0]);
      activity.onRequestPermissionsResult(
          0, MICROPHONE, new int[] {PackageManager.PERMISSION_DENIED});
      assertTrue(text(activity, R.id.status).toString().contains("not allowed"));
      activity.<TextView>findViewById(R.id.typed).setText("Um, we we left.");
      activity.findViewById(R.id.done).performClick();
      assertEquals("We left.", text(activity, R.id.clean).toString());
      activity.findViewById(R.id.repeats).performClick();
      assertEquals("We left.", text(activity, R.id.clean).toString());
      activity.findViewById(R.id.fillers).performClick();
      assertEquals("We we left.", text(activity, R.id.clean).toString());
      activity.findViewById(R.id.repairs).performClick();
      activity.<TextView>findViewById(R.id.typed).setText("so we\u2014we left");
      activity.findViewById(R.id.done).performClick();
      Spanned heard = (Spanned) text(activity, R.id.heard);
      int joined = heard.toString().indexOf("we\u2014");
      StrikethroughSpan[] struck = heard.getSpans(joined, heard.length(), StrikethroughSpan.class);
      assertEquals(joined + 3, heard.getSpanEnd(struck[0]));
      assertEquals(
          Status.values().length, activity.getResources().getStringArray(R.array.statuses).length);
    }
  }

  @Test
  public void theSamplePlays() throws Exception {
    try (ActivityController<MainActivity> app =
        Robolectric.buildActivity(MainActivity.class).setup()) {
      app.get().findViewById(R.id.replay).performClick();
      shadowOf(Looper.getMainLooper()).idleFor(Duration.ofSeconds(15));
      int clean = text(app.get(), R.id.clean).length();
      assertTrue(100 < clean && clean < text(app.get(), R.id.heard).length());
      picture(app.get(), "main.png");
    }
  }

  @Test
  public void theChosenModelOutlivesARotationAndGoesToTheBenchmark() throws Exception {
    try (ActivityController<MainActivity> app =
        Robolectric.buildActivity(MainActivity.class).setup()) {
      Spinner picker = app.get().findViewById(R.id.model);
      assertEquals(new DesktopAssets().models().size(), picker.getCount());
      picker.setSelection(picker.getCount() - 1);
      settle();
      app.recreate();
      settle();
      app.get().findViewById(R.id.benchmark).performClick();
      Intent brief =
          shadowOf(app.get()).getNextStartedActivity().putExtra(BenchmarkActivity.WORDS, 20);
      Activity benchmark = Robolectric.buildActivity(BenchmarkActivity.class, brief).setup().get();
      benchmark.findViewById(R.id.run).performClick();
      String file = picker.getSelectedItem() + ".tflite";
      assertTrue(text(benchmark, R.id.figures).toString().contains(file));
    }
  }

  @Test
  public void theBenchmarkIsSharedAsJson() throws Exception {
    Intent brief = new Intent().putExtra(BenchmarkActivity.WORDS, 20);
    Activity activity = Robolectric.buildActivity(BenchmarkActivity.class, brief).setup().get();
    activity.findViewById(R.id.run).performClick();
    assertTrue(text(activity, R.id.figures).toString().startsWith("Time per word"));
    picture(activity, "benchmark.png");
    activity.findViewById(R.id.share).performClick();
    Intent chooser = shadowOf(activity).getNextStartedActivity();
    Intent send = chooser.getParcelableExtra(Intent.EXTRA_INTENT, Intent.class);
    JSONObject report = new JSONObject(send.getStringExtra(Intent.EXTRA_TEXT));
    assertEquals(20, report.getInt("words"));
    assertTrue(report.getString("runtime").startsWith("unfalter's core"));
    assertTrue(report.getJSONObject("litert").getString("runtime").startsWith("TFLite 2."));
    assertTrue(text(activity, R.id.figures).toString().contains("On TFLite 2."));
  }
}
