package dev.unfalter;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class ClosingTest {
  @Parameterized.Parameter public boolean hasBackend;

  @Parameterized.Parameters(name = "with a backend: {0}")
  public static Object[] kinds() {
    return new Object[] {false, true};
  }

  private Cleaner open() {
    return hasBackend ? new Cleaner(Desktop.MODEL, Desktop.RUNTIME) : new Cleaner(Desktop.MODEL);
  }

  private static void assertClosed(ThrowingRunnable... calls) {
    Arrays.stream(calls).forEach(call -> assertThrows(IllegalStateException.class, call));
  }

  @Test
  public void aClosedCleanerRefusesWorkAndItsResultsLive() {
    Cleaner cleaner = open();
    Stream stream = cleaner.withLevel(Level.ALL).stream();
    Result result = cleaner.clean("we we left");
    cleaner.withPatience(0).close();
    assertClosed(() -> cleaner.clean("we"), cleaner::stream, () -> cleaner.withLoops(true));
    assertClosed(() -> stream.append("hello"), stream::flush, stream::takeCommitted);
    cleaner.close();
    stream.reset();
    stream.close();
    assertEquals("we left", result.getText());
    assertEquals(Label.REPARANDUM, result.getWords().get(0).getLabel());
  }

  @Test
  public void aClosedStreamLeavesItsCleanerOpen() {
    try (Cleaner cleaner = open()) {
      Stream stream = cleaner.stream();
      stream.close();
      stream.close();
      assertClosed(() -> stream.update("hello"));
      assertEquals("we left", cleaner.clean("we we left").getText());
    }
  }

  /** Some of the threads even share a stream, which is a mistake but must do no harm. */
  @Test
  public void closeMayRaceWithEveryCall() throws InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool();
    for (int round = 0; round < 10; round++) {
      Cleaner cleaner = open();
      Stream shared = cleaner.stream();
      List<Runnable> jobs =
          Arrays.asList(
              () -> cleaner.clean("we we left"),
              () -> cleaner.withLoops(true).stream().close(),
              () -> shared.append("and we we left"),
              () -> shared.update("so", true));
      CountDownLatch busy = new CountDownLatch(jobs.size());
      List<Future<?>> running = new ArrayList<>();
      for (Runnable job : jobs) {
        running.add(threads.submit(() -> repeat(job, busy)));
      }
      busy.await();
      cleaner.close();
      for (Future<?> each : running) {
        Exception ended =
            assertThrows(ExecutionException.class, () -> each.get(1, TimeUnit.MINUTES));
        assertEquals(IllegalStateException.class, ended.getCause().getClass());
      }
    }
    threads.shutdown();
  }

  private static void repeat(Runnable job, CountDownLatch busy) {
    try {
      job.run();
    } finally {
      busy.countDown();
    }
    while (true) {
      job.run();
    }
  }
}
