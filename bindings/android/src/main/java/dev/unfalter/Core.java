package dev.unfalter;

/**
 * The Rust core, through bindings/android/rust. A {@code long} is a pointer that a {@link Handle}
 * guards, and a {@code byte[]} result is laid out as core/src/packed.rs says.
 */
final class Core {
  static {
    NativeLibrary.load("unfalter_jni");
  }

  private Core() {}

  static native String kernels();

  /** Check a model file. This gives its quantization, and puts its graph's size in the array. */
  static native String check(byte[] file, String source, int[] graphBytes);

  /** A cleaner with the default options. With a null backend, it runs on the core's engine. */
  static native long load(byte[] file, String source, SharedBackend backend);

  /** Another cleaner on the same loaded model. */
  static native long configure(
      long cleaner,
      String level,
      double[] patienceAndCaution,
      String[] keep,
      String[] remove,
      boolean loops);

  static native void freeCleaner(long cleaner);

  static native long stream(long cleaner);

  /**
   * Update or append. Plain text is one string with null times.
   *
   * @param hasBlocks whether the caller has the last result, whose blocks are then not sent again
   */
  static native byte[] hear(
      long stream,
      boolean hasBlocks,
      String[] texts,
      double[] times,
      boolean isWhole,
      boolean isFinal);

  static native byte[] flush(long stream, boolean hasBlocks);

  static native byte[] takeCommitted(long stream);

  static native void reset(long stream);

  static native void freeStream(long stream);

  /** Each value follows a 1, or a 0 if it is null. NaN is a value, for the core to refuse. */
  static double[] optionals(Double... values) {
    double[] pairs = new double[2 * values.length];
    for (int at = 0; at < values.length; at++) {
      if (values[at] != null) {
        pairs[2 * at] = 1;
        pairs[2 * at + 1] = values[at];
      }
    }
    return pairs;
  }

  /** Native code calls this. */
  private static void refuse(String message) {
    throw new UnfalterException(message);
  }
}
