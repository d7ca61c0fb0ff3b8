package dev.unfalter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.Test;

public class CleanerTest {
  private static final String HEARD = "i think the real uh the principal reason is is cost";
  private static final byte[] GOOD = Desktop.MODEL_BYTES;

  @Test
  public void aClosedCleanerRefusesWorkAndItsResultsLive() {
    Cleaner cleaner = new Cleaner(Desktop.MODEL, Desktop.RUNTIME);
    Stream stream = cleaner.withLevel(Level.ALL).stream();
    Result result = cleaner.clean(HEARD);
    cleaner.close();
    cleaner.close();
    assertThrows(IllegalStateException.class, () -> stream.append("hello"));
    assertEquals("i think the principal reason is cost", result.getText());
    assertThrows(UnsupportedOperationException.class, () -> result.getWords().remove(0));
  }

  @Test
  public void threadsShareOneCleaner() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL, Desktop.RUNTIME)) {
      List<String> texts =
          IntStream.range(0, 24)
              .mapToObj(at -> HEARD.substring(at) + " " + HEARD)
              .collect(Collectors.toList());
      assertEquals(
          texts.stream().map(cleaner::clean).collect(Collectors.toList()),
          texts.parallelStream().map(cleaner::clean).collect(Collectors.toList()));
    }
  }

  @Test
  public void badInputLosesNoWords() {
    try (Cleaner cleaner = new Cleaner(Desktop.MODEL, Desktop.RUNTIME)) {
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
        described("\"format_version\": 1", "\"format_version\": 2"), "has model format 2, newer");
    assertRefused(
        described("\"geometry\"", "\"geometrx\""), "is damaged: its description cannot be read");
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
    byte[] digest =
        MessageDigest.getInstance("SHA-256").digest(Arrays.copyOf(data, data.length - 64));
    byte[] digits = String.format("%064x", new BigInteger(1, digest)).getBytes(ISO_8859_1);
    System.arraycopy(digits, 0, data, data.length - 64, 64);
    return data;
  }
}
