package dev.unfalter.demo;

import dev.unfalter.Backend;
import dev.unfalter.Desktop;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;

/** The real model and excerpt, from the checkout, on the desktop's runtime. */
class DesktopAssets extends Assets {
  private static final Path CORPORA = Desktop.ROOT.resolve("corpora/unfalter_corpora");

  @Override
  String[] list() {
    return new String[] {DEFAULT_MODEL + MODEL_SUFFIX};
  }

  @Override
  InputStream open(String name) {
    return new ByteArrayInputStream(
        name.endsWith(MODEL_SUFFIX) ? Desktop.MODEL_BYTES : Desktop.read(CORPORA.resolve(name)));
  }

  @Override
  Backend.Factory runtime() {
    return Desktop.RUNTIME;
  }
}
