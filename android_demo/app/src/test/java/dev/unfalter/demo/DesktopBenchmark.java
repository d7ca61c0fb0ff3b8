package dev.unfalter.demo;

import java.io.IOException;

/** The app's benchmark, on this machine's JVM. */
public final class DesktopBenchmark {
  private DesktopBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println(new Benchmark(new DesktopAssets()).run(10_000).toString(1));
  }
}
