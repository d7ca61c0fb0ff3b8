package dev.unfalter.demo;

import android.content.Context;
import android.content.res.AssetManager;
import android.os.Build;
import android.system.Os;
import android.system.OsConstants;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;

/** The files in the APK. */
final class AndroidAssets extends Assets {
  private final AssetManager files;

  AndroidAssets(Context context) {
    files = context.getApplicationContext().getAssets();
  }

  @Override
  String[] list() throws IOException {
    return files.list("");
  }

  @Override
  InputStream open(String name) throws IOException {
    return files.open(name);
  }

  @Override
  InputStream packedLiteRt() throws IOException {
    try {
      return open("litert/" + Build.SUPPORTED_ABIS[0] + "/libtensorflowlite_jni.so");
    } catch (FileNotFoundException absent) {
      return null;
    }
  }

  @Override
  long pageBytes() {
    return Os.sysconf(OsConstants._SC_PAGESIZE);
  }
}
