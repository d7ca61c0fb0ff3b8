package dev.unfalter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;

public class CleanerTest {
  private static final String HEARD = "i think the real uh the principal reason is is cost";
  private static final byte[] GOOD = Desktop.MODEL_BYTES;

  @Test
  public void threadsShareOneCleaner() throws Exception {
    try (Cleaner engine = new Cleaner(Desktop.MODEL);
        Cleaner hosted = new Cleaner(Desktop.MODEL, Desktop.RUNTIME)) {
      ExecutorService threads = Executors.newFixedThreadPool(4);
      for (Cleaner cleaner : Arrays.asList(engine, hosted)) {
        List<Callable<Result>> jobs = new ArrayList<>();
        IntStream.range(0, 24)
            .forEach(at -> jobs.add(() -> cleaner.clean(HEARD.substring(at) + " " + HEARD)));
        List<Future<Result>> together = threads.invokeAll(jobs);
        for (int at = 0; at < jobs.size(); at++) {
          assertEquals(jobs.get(at).call(), together.get(at).get());
        }
      }
      threads.shutdown();
    }
  }

  @Test
  public void resultsShareTheirSettledWordsThroughErrorsAndRewrites() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL)) {
      String start = String.join(" and ", Collections.nCopies(12, HEARD));
      Stream stream = cleaner.stream();
      Result first = stream.append(start);
      String shown = first.getText();
      assertSame(first.getWords().get(0), stream.append("so").getWords().get(0));
      assertThrows(UnfalterException.class, () -> stream.append("\ud800"));
      assertEquals(cleaner.stream().append(start + " so we"), stream.append("we"));
      String rewritten = start.substring(0, start.length() / 2) + " or " + start;
      assertEquals(cleaner.stream().update(rewritten), stream.update(rewritten));
      assertEquals(cleaner.clean(rewritten), stream.append("", true));
      assertEquals(shown, first.getText());
      assertThrows(IndexOutOfBoundsException.class, () -> first.getWords().get(-1));
      assertThrows(UnsupportedOperationException.class, () -> first.getWords().remove(0));
    }
  }

  @Test
  public void everyCharacterComesBackAsItWent() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL)) {
      String text = " caf\u00e9 a\0b \ud83d\ude00\t\u4f60\u597d\n";
      assertEquals(text, cleaner.clean(text).getText());
      assertEquals("\ud83d\ude00", cleaner.clean(text).getWords().get(2).getText());
      String source = "\ud83d\ude00.tflite";
      Exception error =
          assertThrows(UnfalterException.class, () -> ModelFile.fromBytes(new byte[0], source));
      assertTrue(error.getMessage(), error.getMessage().startsWith(source + " is not"));
    }
  }

  @Test
  public void aLoneSurrogateOrANullIsRefused() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL)) {
      Stream stream = cleaner.stream();
      for (String text : Arrays.asList("we \ud83d", "\ude00 we", null)) {
        List<ThrowingRunnable> calls =
            Arrays.asList(
                () -> cleaner.clean(text),
                () -> stream.update(text),
                () -> stream.append(text),
                () -> stream.appendTimed(Arrays.asList(new TimedWord(text, 0.0, 1.0)), false),
                () -> cleaner.withKeep(Arrays.asList("we", text)),
                () -> cleaner.withRemove(Arrays.asList(text)),
                () -> ModelFile.fromBytes(GOOD, text));
        for (ThrowingRunnable call : calls) {
          Class<? extends Exception> kind =
              text == null ? NullPointerException.class : UnfalterException.class;
          assertThrows(kind, call);
        }
      }
      List<ThrowingRunnable> calls =
          Arrays.asList(
              () -> new Cleaner(null).close(),
              () -> new Cleaner(Desktop.MODEL, null).close(),
              () -> new Cleaner(Desktop.MODEL, graph -> null).close(),
              () -> ModelFile.fromBytes(null, "mine"),
              () -> cleaner.withLevel(null),
              () -> cleaner.withKeep(null),
              () -> cleaner.cleanTimed(null),
              () -> stream.updateTimed(Collections.singletonList(null), true));
      calls.forEach(call -> assertThrows(NullPointerException.class, call));
      assertEquals("we left", stream.append("we left", true).getText());
    }
  }

  @Test
  public void badInputLosesNoWords() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL)) {
      assertThrows(UnfalterException.class, () -> cleaner.withPatience(Double.NaN));
      assertThrows(UnfalterException.class, () -> cleaner.withPatience(2.5));
      Stream stream = cleaner.stream();
      stream.append("we left");
      String tooLong = String.join("", Collections.nCopies(100_001, "x"));
      assertThrows(UnfalterException.class, () -> stream.update(tooLong));
      assertEquals("we left early", stream.append("early", true).getText());
    }
  }

  @Test
  public void aBadFileIsNamedAsPythonNamesIt() throws Exception {
    byte[] changed = GOOD.clone();
    changed[changed.length / 2] ^= 1;
    assertRefused(changed, "is damaged: its checksum does not match");
    assertRefused(Arrays.copyOf(GOOD, GOOD.length - 1000), "is damaged: it is cut short");
    assertRefused(new byte[0], "is not a TFLite model");
    assertRefused(
        "....TFL3 of something else".getBytes(ISO_8859_1), "is a TFLite model, but not one");
    assertRefused(
        described("\"format_version\": 2", "\"format_version\": 3"), "has model format 3, newer");
    assertRefused(
        described("\"geometry\"", "\"geometrx\""), "is damaged: its description cannot be read");
  }

  @Test
  public void aDamagedGraphWithAGoodChecksumIsRefused() throws Exception {
    byte[] data = GOOD.clone();
    Arrays.fill(data, 8, 4000, (byte) 0x7f);
    ModelFile model = ModelFile.fromBytes(signed(data), "my.tflite");
    Exception error = assertThrows(UnfalterException.class, () -> new Cleaner(model).close());
    assertTrue(error.getMessage(), error.getMessage().startsWith("my.tflite has a graph that"));
  }

  @Test
  public void aModelFileKeepsItsOwnCopyOfTheBytes() {
    byte[] data = GOOD.clone();
    ModelFile model = ModelFile.fromBytes(data, "my.tflite");
    Arrays.fill(data, (byte) 0);
    try (Cleaner cleaner = new Cleaner(model)) {
      assertEquals("we left", cleaner.clean("we we left").getText());
    }
  }

  private static void assertRefused(byte[] data, String cause) {
    String message =
        assertThrows(UnfalterException.class, () -> ModelFile.fromBytes(data, "my.tflite"))
            .getMessage();
    assertTrue(message, message.startsWith("my.tflite " + cause));
  }

  /** The file with a change to its description, and with checksums that fit. */
  private static byte[] described(String from, String to) throws Exception {
    String text = new String(GOOD, ISO_8859_1).replace(from, to);
    byte[] data = text.getBytes(ISO_8859_1);
    ByteBuffer fields = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    int header = text.indexOf("unfalter.json") - 30;
    CRC32 crc = new CRC32();
    crc.update(data, header + 30 + "unfalter.json".length(), fields.getInt(header + 22));
    fields.putInt(header + 14, (int) crc.getValue());
    return signed(data);
  }

  private static byte[] signed(byte[] data) throws Exception {
    byte[] digest =
        MessageDigest.getInstance("SHA-256").digest(Arrays.copyOf(data, data.length - 64));
    byte[] digits = String.format("%064x", new BigInteger(1, digest)).getBytes(ISO_8859_1);
    System.arraycopy(digits, 0, data, data.length - 64, 64);
    return data;
  }
}
