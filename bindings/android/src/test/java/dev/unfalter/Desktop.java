package dev.unfalter;

import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The default model and real runtimes, as the Makefile passes them to the tests. */
public final class Desktop {
  public static final Path ROOT = Paths.get(System.getProperty("root"));
  public static final Path BUILD = ROOT.resolve("android_demo/build");
  public static final Path MODELS = ROOT.resolve("runtime/unfalter/models");
  public static final byte[] MODEL_BYTES = read(MODELS.resolve("open.tflite"));
  public static final ModelFile MODEL = ModelFile.fromBytes(MODEL_BYTES, "default.tflite");
  public static final Backend.Factory RUNTIME = WheelBackend::new;

  private Desktop() {}

  /** Skip a test that needs the Android builds, which load only here. */
  public static void assumeLinuxOnX86() {
    String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
    assumeTrue("needs x86-64 Linux", system.equals("Linux amd64"));
  }

  public static byte[] read(Path path) {
    try {
      return Files.readAllBytes(path);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
