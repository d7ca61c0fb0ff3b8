package dev.unfalter;

import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Structure;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.Before;
import org.junit.Test;

/** Native memory, as the C library counts it. Each test would leak far more than the slack. */
public class MemoryTest {
  /** The JVM's compilers use the same heap. */
  private static final double SLACK_MB = 16;

  private double startMb;

  /** glibc's mallinfo2. */
  @Structure.FieldOrder("counts")
  public static class Heap extends Structure implements Structure.ByValue {
    public long[] counts = new long[10];
  }

  private double grownMb() {
    Object heap =
        NativeLibrary.getProcess().getFunction("mallinfo2").invoke(Heap.class, new Object[0]);
    long mapped = ((Heap) heap).counts[4];
    long allocated = ((Heap) heap).counts[7];
    return (mapped + allocated) / 1e6 - startMb;
  }

  private static boolean soon(BooleanSupplier isDone) throws InterruptedException {
    for (int tries = 0; tries < 300 && !isDone.getAsBoolean(); tries++) {
      System.gc();
      Thread.sleep(100);
    }
    return isDone.getAsBoolean();
  }

  @Before
  public void start() throws InterruptedException {
    Desktop.assumeLinuxOnX86();
    // Whatever other tests have left would hide a leak as it went.
    System.gc();
    Thread.sleep(100);
    startMb = grownMb();
  }

  @Test
  public void aModelAndAStreamTakeUnder8MbAndCloseFreesBothAtOnce() {
    List<Cleaner> cleaners = new ArrayList<>();
    List<Stream> streams = new ArrayList<>();
    for (int at = 0; at < 16; at++) {
      cleaners.add(new Cleaner(Desktop.MODEL));
      streams.add(cleaners.get(at).withLevel(Level.ALL).stream());
      streams.get(at).append("we we left");
    }
    double eachMb = grownMb() / streams.size();
    System.out.printf("a model and a stream take %.1f MB%n", eachMb);
    assertTrue(2 < eachMb && eachMb < 8);
    cleaners.forEach(Cleaner::close);
    assertTrue(grownMb() < SLACK_MB);
    streams.forEach(Stream::close);
  }

  @Test
  public void cleanLeavesNothingBehind() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL)) {
      List<Result> kept = new ArrayList<>();
      while (kept.size() < 300) {
        kept.add(cleaner.clean("we"));
        assertTrue(grownMb() < SLACK_MB);
      }
    }
  }

  @Test
  public void whatIsNeverClosedIsFreed() throws InterruptedException {
    List<Stream> streams = new ArrayList<>();
    for (int at = 0; at < 16; at++) {
      streams.add(new Cleaner(Desktop.MODEL).withLoops(true).stream());
    }
    assertTrue(grownMb() > 2 * SLACK_MB);
    streams.clear();
    assertTrue(soon(() -> grownMb() < SLACK_MB));
  }

  /** They make too little garbage for the collector to run of its own accord. */
  @Test
  public void streamsThatAreNeverClosedDoNotPileUp() throws InterruptedException {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL)) {
      for (int at = 0; at < 1000; at++) {
        cleaner.stream().append("we");
        Thread.sleep(1);
      }
      assertTrue(grownMb() < 100);
    }
  }

  @Test
  public void aBackendThatRefersToItsCleanerDoesNotKeepIt() throws InterruptedException {
    WeakReference<Cleaner> cleaner = new WeakReference<>(inACycle());
    soon(() -> cleaner.get() == null);
    assertNull(cleaner.get());
  }

  private static Cleaner inACycle() {
    List<Object> owner = new ArrayList<>();
    Cleaner cleaner = new Cleaner(Desktop.MODEL, Watched.by(owner::add));
    owner.add(cleaner);
    return cleaner;
  }
}
