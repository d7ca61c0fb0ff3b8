package dev.unfalter.demo;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertTrue;

import dev.unfalter.Level;
import dev.unfalter.Result;
import dev.unfalter.demo.Recogniser.Failure;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import org.junit.After;
import org.junit.Test;

/** The screen's logic, with the real model, a scripted recogniser and threads run by hand. */
public class ScreenTest implements Threads, Recogniser {
  private final Queue<Runnable> worker = new ArrayDeque<>();
  private final Queue<Runnable> main = new ArrayDeque<>();
  private final List<String> calls = new ArrayList<>();
  private final Screen screen = new Screen(new DesktopAssets(), this, this);
  private boolean hasOnDevice = true;
  private boolean hasOther = true;
  private Listener listener;
  private long nowMs;

  @Override
  public void background(Runnable work) {
    worker.add(work);
  }

  @Override
  public void main(Runnable work, long delayMs) {
    main.add(work);
  }

  @Override
  public long nowMs() {
    return nowMs;
  }

  @Override
  public boolean isAvailable(boolean onDevice) {
    return onDevice ? hasOnDevice : hasOther;
  }

  @Override
  public void start(boolean onDevice, Listener newListener) {
    calls.add(onDevice ? "start" : "start other");
    listener = newListener;
  }

  @Override
  public void finish() {
    calls.add("finish");
  }

  @Override
  public void stop() {
    calls.add("stop");
  }

  @After
  public void close() {
    screen.close();
    settle();
  }

  private void settle() {
    while (!worker.isEmpty() || !main.isEmpty()) {
      (worker.isEmpty() ? main : worker).remove().run();
    }
  }

  private String shown() {
    settle();
    return screen.captions.segments.stream().map(Result::getText).collect(Collectors.joining("|"));
  }

  @Test
  public void theModelRunsOnlyOnTheWorker() {
    screen.type("we we left");
    assertTrue(main.isEmpty());
    assertTrue(screen.captions.segments.isEmpty());
    screen.stop(Status.IDLE);
    assertEquals("we left", shown());
    assertTrue(screen.captions.wordUs > 0);
  }

  @Test
  public void itListensOnAcrossResultsAndSilencesAndLosesNoWords() {
    screen.listen();
    listener.heard("we we", false);
    listener.heard("we we left", true);
    listener.ended();
    settle();
    listener.heard("um they stayed", false);
    listener.heard("", false);
    listener.heard("", true);
    listener.ended();
    settle();
    listener.heard("so it ended", false);
    listener.failed(Failure.SILENCE);
    assertEquals("we left|they stayed|so it ended", shown());
    assertEquals(Arrays.asList("start", "start", "start", "start"), calls);
    assertEquals(Status.LISTENING_ON_DEVICE, screen.status);
  }

  @Test
  public void aSessionGoesOnAcrossSegmentsAndIsRestartedOnce() {
    screen.listen();
    listener.heard("we we left", true);
    listener.heard("they stayed", true);
    assertEquals("we left|they stayed", shown());
    assertEquals(Arrays.asList("start"), calls);
    listener.ended();
    listener.failed(Failure.SILENCE);
    settle();
    assertEquals(Arrays.asList("start", "start"), calls);
  }

  @Test
  public void aHypothesisThatStartsAfreshLosesNoWords() {
    screen.listen();
    listener.heard("we left", false);
    nowMs += 3000;
    listener.heard("they", false);
    listener.heard("they stayed", true);
    listener.heard("good", true);
    assertEquals("we left they stayed|good", shown());
  }

  @Test
  public void stopWaitsForTheLastResult() {
    screen.listen();
    listener.heard("we we", false);
    screen.finish();
    screen.finish();
    assertEquals(Arrays.asList("start", "finish"), calls);
    assertEquals(Status.FINISHING, screen.status);
    listener.heard("we we left", true);
    listener.ended();
    assertEquals(Status.IDLE, screen.status);
    assertEquals("we left", shown());
    assertEquals(Arrays.asList("start", "finish", "stop"), calls);
  }

  @Test
  public void stopKeepsTheWordsIfTheLastResultFailsOrNeverComes() {
    screen.listen();
    listener.heard("we we left", false);
    screen.finish();
    listener.failed(Failure.NETWORK);
    assertEquals(Status.IDLE, screen.status);
    screen.listen();
    settle();
    assertTrue(screen.status.isListening());
    listener.heard("they stayed", false);
    screen.finish();
    assertEquals("we left|they stayed", shown());
    assertEquals(Status.IDLE, screen.status);
    assertEquals(Arrays.asList("start", "finish", "stop", "start", "finish", "stop"), calls);
  }

  @Test
  public void aRestartThatIsDueDoesNotOutliveStop() {
    screen.listen();
    listener.heard("yes", true);
    listener.ended();
    screen.finish();
    settle();
    assertEquals(Arrays.asList("start", "stop"), calls);
    assertEquals(Status.IDLE, screen.status);
  }

  @Test
  public void aRecogniserThatKeepsFailingIsGivenUp() {
    screen.listen();
    for (int failures = 0; failures < 5; failures++) {
      assertTrue(screen.status.isListening());
      listener.failed(Failure.PASSING);
      settle();
    }
    assertEquals(Status.RECOGNISER_FAILED, screen.status);
  }

  @Test
  public void withNoEnglishOnTheDeviceTheOtherRecogniserIsTriedAndNamed() {
    screen.listen();
    listener.failed(Failure.LANGUAGE);
    settle();
    assertEquals(Arrays.asList("start", "stop", "start other"), calls);
    assertEquals(Status.LISTENING, screen.status);
    listener.failed(Failure.LANGUAGE);
    assertEquals(Status.NO_LANGUAGE, screen.status);
  }

  @Test
  public void withNoRecogniserTheSampleStillPlays() {
    hasOnDevice = hasOther = false;
    screen.listen();
    assertEquals(Status.NO_RECOGNISER, screen.status);
    screen.replay();
    assertEquals(8, shown().split("\\|").length);
    assertFalse(shown().contains(" uh "));
    assertEquals(Status.IDLE, screen.status);
  }

  @Test
  public void aNewLevelCleansAllThatIsShownAgain() {
    screen.type("um we we left");
    screen.stop(Status.IDLE);
    screen.type("they they stayed here");
    screen.configure(Level.FILLERS, 0);
    assertEquals("we we left|they they stayed here", shown());
    assertFalse(screen.captions.segments.get(1).isFinal());
  }

  @Test
  public void eachBundledModelCleansWhatIsShown() {
    assertEquals(Assets.DEFAULT_MODEL, screen.models.get(0));
    screen.type("um we we left");
    screen.stop(Status.IDLE);
    for (String model : screen.models) {
      screen.choose(model);
      assertEquals(model, "we left", shown());
      assertEquals(model, "", screen.captions.error);
    }
  }

  @Test
  public void aNewModelIsLoadedOnceAndOneThatFailsLosesNoWords() {
    List<String> opened = new ArrayList<>();
    Assets three =
        new DesktopAssets() {
          @Override
          String[] list() {
            return new String[] {"mine.tflite", "NOTICE", "default.tflite", "empty.tflite"};
          }

          @Override
          InputStream open(String name) {
            opened.add(name);
            return name.equals("empty.tflite")
                ? new ByteArrayInputStream(new byte[0])
                : super.open("default.tflite");
          }
        };
    Screen other = new Screen(three, this, this);
    assertEquals(Arrays.asList("default", "empty", "mine"), other.models);
    other.type("we we left");
    other.stop(Status.IDLE);
    other.choose("empty");
    settle();
    assertTrue(other.captions.error.startsWith("empty.tflite is not"));
    Result before = other.captions.segments.get(0);
    other.choose("mine");
    other.type("so");
    settle();
    assertEquals(Arrays.asList("default.tflite", "empty.tflite", "mine.tflite"), opened);
    assertNotSame(before, other.captions.segments.get(0));
    assertEquals("we left", other.captions.segments.get(0).getText());
    assertEquals("", other.captions.error);
    other.close();
  }

  @Test
  public void aDamagedModelIsNamedOnTheScreen() {
    Assets damaged =
        new DesktopAssets() {
          @Override
          InputStream open(String name) {
            return new ByteArrayInputStream(new byte[9]);
          }
        };
    Screen broken = new Screen(damaged, this, this);
    settle();
    assertTrue(broken.captions.error.startsWith("default.tflite is not a TFLite model"));
  }
}
