package dev.unfalter;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.After;
import org.junit.Test;

/** What a user's own backend is promised, and what happens if it misbehaves. */
public class BackendTest {
  private final Queue<Runnable> inNextSteps = new ArrayDeque<>();
  private final List<Map<String, ByteBuffer>> steps = new ArrayList<>();
  private final Cleaner cleaner = new Cleaner(Desktop.MODEL, Watched.by(this::watch));

  private void watch(Map<String, ByteBuffer> inputs) {
    steps.add(inputs);
    for (ByteBuffer tensor : inputs.values()) {
      assertTrue(tensor.isDirect() && tensor.order() == ByteOrder.nativeOrder());
      assertEquals(tensor.capacity(), tensor.remaining());
    }
    if (!inNextSteps.isEmpty()) {
      inNextSteps.remove().run();
    }
  }

  @After
  public void close() {
    cleaner.close();
  }

  @Test
  public void whatItThrowsReachesTheCallerAndTheStreamGoesOn() {
    Stream stream = cleaner.stream();
    Error thrown = new OutOfMemoryError("no room on the GPU");
    inNextSteps.add(
        () -> {
          throw thrown;
        });
    assertSame(thrown, assertThrows(Error.class, () -> stream.append("so we")));
    assertEquals(1, steps.size());
    assertEquals("so we left", stream.append("we left", true).getText());
  }

  @Test
  public void itCannotEnterTheStreamThatIsRunningIt() {
    Stream stream = cleaner.stream();
    inNextSteps.add(() -> assertThrows(IllegalStateException.class, stream::takeCommitted));
    assertEquals("we left", stream.append("we we left", true).getText());
    assertTrue(inNextSteps.isEmpty());
  }

  @Test
  public void aStreamThatIsClosedDuringACallEndsThatCall() {
    Stream stream = cleaner.stream();
    inNextSteps.add(stream::close);
    assertEquals("we left", stream.append("we we left", true).getText());
    assertThrows(IllegalStateException.class, () -> stream.append("so"));
  }

  @Test
  public void aStreamKeepsItsBackendAlive() {
    Stream stream = new Cleaner(Desktop.MODEL, Desktop.RUNTIME).stream();
    System.gc();
    assertEquals("we left", stream.append("we we left", true).getText());
  }

  @Test
  public void aModelWithNoCacheHasNoSuchTensor() {
    byte[] bytes = Desktop.read(Desktop.ROOT.resolve("tests/released/files/paper.tflite"));
    ModelFile model = ModelFile.fromBytes(bytes, "paper.tflite");
    try (Cleaner hosted = new Cleaner(model, Watched.by(this::watch));
        Cleaner engine = new Cleaner(model)) {
      assertEquals(3, hosted.clean("we need time").getWords().size());
      assertEquals(3, engine.clean("we need time").getWords().size());
      assertFalse(steps.get(0).containsKey("cache"));
    }
  }
}
