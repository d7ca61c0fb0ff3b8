package dev.unfalter.demo;

import dev.unfalter.Backend;
import dev.unfalter.Desktop;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** The real model and excerpt, from the checkout, on the desktop's runtime. */
class DesktopAssets extends Assets {
  @Override
  InputStream open(String name) {
    return new ByteArrayInputStream(
        name.equals(MODEL)
            ? Desktop.MODEL_BYTES
            : Desktop.read(Desktop.ROOT.resolve("corpora/unfalter_corpora").resolve(name)));
  }

  @Override
  Backend.Factory runtime() {
    return Desktop.RUNTIME;
  }
}
