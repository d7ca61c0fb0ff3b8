package dev.unfalter;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The app's model and a real runtime, as the Makefile passes them to the tests. */
public final class Desktop {
  public static final Path ROOT = Paths.get(System.getProperty("root"));
  public static final byte[] MODEL_BYTES = read(ROOT.resolve("models/open-format-1.tflite"));
  public static final ModelFile MODEL = ModelFile.fromBytes(MODEL_BYTES, "default.tflite");
  public static final Backend.Factory RUNTIME = WheelBackend::new;

  private Desktop() {}

  public static byte[] read(Path path) {
    try {
      return Files.readAllBytes(path);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
