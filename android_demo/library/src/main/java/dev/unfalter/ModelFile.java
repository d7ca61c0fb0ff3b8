package dev.unfalter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jetbrains.annotations.NotNull;
import org.json.JSONException;
import org.json.JSONObject;

/** A .tflite file from {@code unfalter convert}, checked in full before native code sees it. */
public final class ModelFile {
  private static final int FORMAT_VERSION = 1;
  private static final String CHECKSUM_MARK = "unfalter-sha256:";
  private static final int DIGITS = 64;
  private static final int ZIP_END_BYTES = 22;

  private final ByteBuffer graph;
  final Vocabulary vocabulary;
  final Policy policy;
  final int causalLayers;
  final int width;
  final int contextWords;
  private final String quantization;
  private final int fileBytes;

  /** Read the stream to its end. {@code source} names the file in errors. */
  public static @NotNull ModelFile read(@NotNull InputStream input, @NotNull String source)
      throws IOException {
    return fromBytes(readAll(input).toByteArray(), source);
  }

  /**
   * @throws UnfalterException if the file is damaged, of a newer format or not one of unfalter's
   */
  public static @NotNull ModelFile fromBytes(@NotNull byte[] data, @NotNull String source) {
    check(data, source);
    try {
      Map<String, String> parts = unzip(data);
      JSONObject description = new JSONObject(part(parts, "unfalter.json"));
      int version = description.getInt("format_version");
      if (version > FORMAT_VERSION) {
        throw new UnfalterException(
            source
                + " has model format "
                + version
                + ", newer than the "
                + FORMAT_VERSION
                + " that the Java library reads; use a model of that format, such as"
                + " models/open-format-1.tflite");
      }
      return new ModelFile(data, description, part(parts, "vocabulary.txt"));
    } catch (IOException | JSONException | IndexOutOfBoundsException error) {
      throw new UnfalterException(
          source
              + " is damaged: its description cannot be read ("
              + error.getMessage()
              + "); convert it again",
          error);
    }
  }

  private ModelFile(byte[] data, JSONObject description, String pieces) throws JSONException {
    ByteBuffer flatbuffer = ByteBuffer.wrap(data, 0, description.getInt("graph_bytes"));
    graph = ByteBuffer.allocateDirect(flatbuffer.remaining()).put(flatbuffer);
    graph.rewind();
    vocabulary = new Vocabulary(pieces.split("\n"));
    policy = new Policy(description.getJSONObject("policy"));
    JSONObject geometry = description.getJSONObject("geometry");
    causalLayers = geometry.getInt("causal_layers");
    width = geometry.getInt("width");
    contextWords = geometry.getInt("context_words");
    quantization = description.getJSONObject("about").getString("quantization");
    fileBytes = data.length;
  }

  ByteBuffer graph() {
    return graph.duplicate().order(ByteOrder.nativeOrder());
  }

  public @NotNull String getQuantization() {
    return quantization;
  }

  public int getFileBytes() {
    return fileBytes;
  }

  private static void check(byte[] data, String source) {
    int digitsAt = data.length - DIGITS;
    if (text(data, digitsAt - CHECKSUM_MARK.length(), digitsAt).equals(CHECKSUM_MARK)) {
      if (!sha256(data, digitsAt).equals(text(data, digitsAt, data.length))) {
        throw new UnfalterException(
            source + " is damaged: its checksum does not match; copy or convert it again");
      }
    } else if (!text(data, 4, 8).equals("TFL3")) {
      throw new UnfalterException(
          source + " is not a TFLite model; make one with 'unfalter convert'");
    } else if (text(data, 0, data.length).contains("unfalter")) {
      throw new UnfalterException(
          source + " is damaged: it is cut short or its end has changed; copy or convert it again");
    } else {
      throw new UnfalterException(
          source
              + " is a TFLite model, but not one of unfalter's; make one with 'unfalter convert'");
    }
  }

  private static String text(byte[] data, int start, int stop) {
    return start < 0 || stop > data.length ? "" : new String(data, start, stop - start, ISO_8859_1);
  }

  private static String sha256(byte[] data, int length) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(data, 0, length);
      return String.format("%064x", new BigInteger(1, digest.digest()));
    } catch (NoSuchAlgorithmException error) {
      throw new AssertionError("every Java platform has SHA-256", error);
    }
  }

  /** The zip starts after the graph. Its end record leads to its directory, and that to there. */
  private static Map<String, String> unzip(byte[] data) throws IOException {
    ByteBuffer fields = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    int end = data.length - DIGITS - CHECKSUM_MARK.length() - ZIP_END_BYTES;
    int start = fields.getInt(fields.getInt(end + 16) + 42);
    Map<String, String> parts = new HashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(data, start, end))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        parts.put(entry.getName(), readAll(zip).toString("UTF-8"));
      }
    }
    return parts;
  }

  private static String part(Map<String, String> parts, String name) throws IOException {
    if (!parts.containsKey(name)) {
      throw new IOException("no " + name);
    }
    return parts.get(name);
  }

  private static ByteArrayOutputStream readAll(InputStream input) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int count = input.read(chunk); count >= 0; count = input.read(chunk)) {
      all.write(chunk, 0, count);
    }
    return all;
  }
}
