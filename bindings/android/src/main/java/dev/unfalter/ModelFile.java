package dev.unfalter;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jetbrains.annotations.NotNull;

/**
 * A .tflite file from {@code unfalter convert}, whose checksum and description have been checked. A
 * cleaner does not hold on to it.
 */
public final class ModelFile {
  private final byte[] data;
  private final String source;
  private final String quantization;
  private final int graphBytes;

  /** Read the stream to its end. {@code source} names the file in errors. */
  public static @NotNull ModelFile read(@NotNull InputStream input, @NotNull String source)
      throws IOException {
    return new ModelFile(readAll(input), source);
  }

  /**
   * @throws UnfalterException if the file is damaged, of a newer format or not one of unfalter's
   */
  public static @NotNull ModelFile fromBytes(@NotNull byte[] data, @NotNull String source) {
    return new ModelFile(data.clone(), source);
  }

  private ModelFile(byte[] data, String source) {
    this.data = data;
    this.source = Objects.requireNonNull(source);
    int[] size = new int[1];
    quantization = Core.check(data, source, size);
    graphBytes = size[0];
  }

  public @NotNull String getQuantization() {
    return quantization;
  }

  public int getFileBytes() {
    return data.length;
  }

  /** A native cleaner. */
  long load(SharedBackend backend) {
    return Core.load(data, source, backend);
  }

  ByteBuffer graph() {
    ByteBuffer graph = ByteBuffer.allocateDirect(graphBytes);
    graph.duplicate().put(data, 0, graphBytes);
    return graph.order(ByteOrder.nativeOrder());
  }

  static byte[] readAll(InputStream input) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int count = input.read(chunk); count >= 0; count = input.read(chunk)) {
      all.write(chunk, 0, count);
    }
    return all.toByteArray();
  }
}
