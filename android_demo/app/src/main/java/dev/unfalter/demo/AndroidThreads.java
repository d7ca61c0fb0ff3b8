package dev.unfalter.demo;

import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The app has one worker, so that a benchmark never shares the CPU with captions. */
final class AndroidThreads implements Threads {
  private static final Executor WORKER = Executors.newSingleThreadExecutor();

  private final Handler handler = new Handler(Looper.getMainLooper());

  @Override
  public void background(Runnable work) {
    WORKER.execute(work);
  }

  @Override
  public void main(Runnable work, long delayMs) {
    handler.postDelayed(work, delayMs);
  }

  @Override
  public long nowMs() {
    return SystemClock.uptimeMillis();
  }
}
