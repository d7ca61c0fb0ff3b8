package dev.unfalter.demo;

import dev.unfalter.Backend;
import dev.unfalter.LiteRtBackend;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.tensorflow.lite.TensorFlowLite;

/**
 * The runtime that the benchmark times beside the core. Nothing else in the app needs it.
 *
 * <p>Gradle packs LiteRT as any other library. {@code make apk} has only TensorFlow Lite, which is
 * not 16 KB aligned, so it packs that as an asset, where it cannot affect the app's installation.
 */
final class LiteRt {
  private static final int PACKED_ALIGNMENT = 4096;
  private static boolean isUnpacked;

  final Backend.Factory factory = LiteRtBackend.FACTORY;
  final String name;

  /**
   * @throws UnsatisfiedLinkError if it cannot run on this device
   */
  LiteRt(Assets assets) throws IOException {
    try (InputStream packed = assets.packedLiteRt()) {
      if (packed != null && assets.pageBytes() > PACKED_ALIGNMENT) {
        // Trying to load it could crash.
        throw new UnsatisfiedLinkError("this copy needs 4 KB pages; build the app with Gradle");
      }
      if (packed != null && !isUnpacked) {
        load(packed);
        isUnpacked = true;
      }
    }
    // LiteRT 1.x also gives the version of the TensorFlow Lite that it was built from.
    name = "TFLite " + TensorFlowLite.runtimeVersion();
  }

  private static void load(InputStream packed) throws IOException {
    File copy = File.createTempFile("litert", ".so");
    try (OutputStream output = new FileOutputStream(copy)) {
      // Newer Androids load no code from a file that can be written.
      copy.setReadOnly();
      byte[] chunk = new byte[1 << 16];
      for (int count; (count = packed.read(chunk)) > 0; ) {
        output.write(chunk, 0, count);
      }
      System.load(copy.getAbsolutePath());
    } finally {
      copy.delete();
    }
  }
}
