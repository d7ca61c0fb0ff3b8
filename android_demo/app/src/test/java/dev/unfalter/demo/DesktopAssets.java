package dev.unfalter.demo;

import dev.unfalter.Desktop;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The APK's own assets, and its LiteRT as relinked for this machine. */
class DesktopAssets extends Assets {
  private static final Path FOLDER = Desktop.BUILD.resolve("assets");

  @Override
  String[] list() {
    return FOLDER.toFile().list();
  }

  @Override
  InputStream open(String name) {
    return new ByteArrayInputStream(Desktop.read(FOLDER.resolve(name)));
  }

  @Override
  InputStream packedLiteRt() throws IOException {
    Path library = Desktop.BUILD.resolve("native/libtensorflowlite_jni.so");
    return Files.exists(library) ? Files.newInputStream(library) : null;
  }

  @Override
  long pageBytes() {
    return 4096;
  }
}
