package dev.unfalter;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Finds the native library. An app has it among its own; a desktop JVM gets it out of the JAR. */
final class NativeLibrary {
  private NativeLibrary() {}

  static void load(String name) {
    try {
      System.loadLibrary(name);
    } catch (UnsatisfiedLinkError missing) {
      String file = System.mapLibraryName(name);
      String resource = "native/" + System.getProperty("os.arch") + "/" + file;
      try (InputStream packed = NativeLibrary.class.getResourceAsStream(resource)) {
        if (packed == null) {
          throw failure(
              file + " is not here for this CPU and system; run 'make library' on one like it",
              missing);
        }
        unpackAndLoad(packed, file);
      } catch (IOException error) {
        throw failure(file + " cannot be unpacked; set java.io.tmpdir to another folder", error);
      }
    }
  }

  private static void unpackAndLoad(InputStream packed, String name) throws IOException {
    File copy = File.createTempFile("unfalter", name);
    try {
      try (OutputStream output = new FileOutputStream(copy)) {
        output.write(ModelFile.readAll(packed));
      }
      System.load(copy.getAbsolutePath());
    } finally {
      if (!copy.delete()) {
        copy.deleteOnExit();
      }
    }
  }

  private static UnsatisfiedLinkError failure(String message, Throwable cause) {
    UnsatisfiedLinkError error = new UnsatisfiedLinkError(message);
    error.initCause(cause);
    return error;
  }
}
