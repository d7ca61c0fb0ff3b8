package dev.unfalter.released;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import dev.unfalter.Backend;
import dev.unfalter.Cleaner;
import dev.unfalter.Desktop;
import dev.unfalter.Guard;
import dev.unfalter.Label;
import dev.unfalter.Level;
import dev.unfalter.LiteRtBackend;
import dev.unfalter.ModelFile;
import dev.unfalter.Result;
import dev.unfalter.State;
import dev.unfalter.Stream;
import dev.unfalter.UnfalterException;
import dev.unfalter.Word;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Test;
import org.tensorflow.lite.Interpreter;

/**
 * Every public name of release 0.1.0, on a model that it wrote. This is outside the library's
 * package, so it compiles only while they stay public. tests/released/README.md has the fixtures.
 */
public class ReleasedTest {
  private static final Path FOLDER = Desktop.ROOT.resolve("tests/released");
  private static final byte[] BYTES = Desktop.read(FOLDER.resolve("files/tiny.tflite"));
  private static final ModelFile MODEL = ModelFile.fromBytes(BYTES, "tiny.tflite");
  private static final String HEARD = "now we we need uh the remote";
  private static final String SHOWN = "now we need the remote";

  @Test
  public void theModelGivesTheResultsThatItGave() {
    assertTheResults(new Cleaner(MODEL));
    assertTheResults(new Cleaner(MODEL, Desktop.RUNTIME));
  }

  private static void assertTheResults(Cleaner cleaner) {
    byte[] answers = Desktop.read(FOLDER.resolve("answers/library.json"));
    JSONArray scripts =
        new JSONObject(new String(answers, StandardCharsets.UTF_8)).getJSONArray("scripts");
    Set<Object> met = new HashSet<>();
    try (Cleaner loaded = cleaner) {
      for (Object each : scripts) {
        JSONObject script = (JSONObject) each;
        Stream stream = configured(loaded, script.getJSONObject("options")).stream();
        JSONArray calls = script.getJSONArray("calls");
        for (int at = 0; at < calls.length(); at++) {
          Result result = call(stream, calls.getJSONArray(at));
          if (result != null) {
            JSONObject expected = script.getJSONArray("results").getJSONObject(at);
            assertEquals(expected.toMap(), plain(result).toMap());
            for (Word word : result.getWords()) {
              met.addAll(Arrays.asList(word.getLabel(), word.getState(), word.getGuard()));
            }
          }
        }
      }
    }
    Object[] constants = {
      Label.FLUENT, Label.REPARANDUM, Label.INTERREGNUM, Label.FILLER, Label.MARKER,
      State.WAITING, State.TENTATIVE, State.COMMITTED,
      Guard.KEEP, Guard.LANGUAGE, Guard.ANSWER, Guard.ACRONYM, Guard.VERB, Guard.UNIT,
      Guard.NUMBER, Guard.SPELLING, Guard.CODE, Guard.NAME, Guard.NOTE
    };
    for (Object constant : constants) {
      assertTrue(constant.toString(), met.contains(constant));
    }
  }

  @Test
  public void theLevelsKeepTheirOrdinals() {
    List<Level> first = Arrays.asList(Level.values()).subList(0, 3);
    assertEquals(Arrays.asList(Level.FILLERS, Level.REPAIRS, Level.ALL), first);
  }

  @Test
  public void eachLevelRemovesMore() {
    try (Cleaner cleaner = new Cleaner(MODEL, Desktop.RUNTIME)) {
      String weak = cleaner.withLevel(Level.FILLERS).clean(HEARD).getText();
      assertEquals("now we we need the remote", weak);
      assertEquals(SHOWN, cleaner.withLevel(Level.REPAIRS).clean(HEARD).getText());
      assertEquals(
          "we need it", cleaner.withLevel(Level.ALL).clean("you know we need it").getText());
    }
  }

  @Test
  public void resultsAndWordsAreValues() {
    try (Cleaner cleaner = new Cleaner(MODEL, Desktop.RUNTIME)) {
      Stream stream = cleaner.stream();
      assertFalse(stream.update("now we").isFinal());
      assertFalse(stream.append("we need").isFinal());
      Result streamed = stream.append("uh the remote", true);
      Result whole = cleaner.clean(HEARD);
      assertEquals(whole, streamed);
      assertEquals(whole.hashCode(), streamed.hashCode());
      assertNotEquals(whole, cleaner.clean(SHOWN));
      assertEquals(SHOWN, whole.toString());
      assertNull(whole.getReopenedFrom());
      List<Word> words = whole.getWords();
      assertEquals(words.get(1), streamed.getWords().get(1));
      assertEquals(words.get(1).hashCode(), streamed.getWords().get(1).hashCode());
      assertNotEquals(words.get(1), words.get(2));
      assertTrue(words.get(1).toString().startsWith("we"));
    }
  }

  @Test
  public void aModelFileIsReadOrRefused() throws IOException {
    ModelFile model = ModelFile.read(new ByteArrayInputStream(BYTES), "tiny.tflite");
    assertEquals("int8", model.getQuantization());
    assertEquals(BYTES.length, model.getFileBytes());
    RuntimeException error =
        assertThrows(UnfalterException.class, () -> ModelFile.fromBytes(new byte[9], "mine"));
    assertTrue(error.getMessage(), error.getMessage().startsWith("mine "));
  }

  @Test
  public void aBackendOfYourOwnIsSteppedAndClosed() throws IOException {
    List<String> calls = new ArrayList<>();
    Backend.Factory factory =
        graph ->
            new Backend() {
              private final Backend real = Desktop.RUNTIME.open(graph);

              @Override
              public void step(Map<String, ByteBuffer> inputs, Map<String, ByteBuffer> outputs) {
                calls.add("step");
                real.step(inputs, outputs);
              }

              @Override
              public void close() {
                calls.add("close");
                real.close();
              }
            };
    Cleaner cleaner = new Cleaner(MODEL, factory);
    assertEquals(SHOWN, cleaner.clean(HEARD).getText());
    Closeable closeable = cleaner;
    closeable.close();
    assertEquals("step", calls.get(0));
    assertEquals(calls.size() - 1, calls.indexOf("close"));
  }

  @Test
  public void eachWayToLiteRtCleans() {
    assumeTrue("needs x86-64 Linux", System.getProperty("os.arch").equals("amd64"));
    Backend.Factory own = graph -> new LiteRtBackend(graph, new Interpreter.Options());
    try (Cleaner plain = new Cleaner(MODEL);
        Cleaner named = new Cleaner(MODEL, LiteRtBackend.FACTORY);
        Cleaner withOptions = new Cleaner(MODEL, own)) {
      for (Cleaner cleaner : Arrays.asList(plain, named, withOptions)) {
        assertEquals(SHOWN, cleaner.clean(HEARD).getText());
      }
    }
  }

  private static Cleaner configured(Cleaner loaded, JSONObject options) {
    Cleaner cleaner = loaded;
    if (options.has("level")) {
      String level = options.getString("level");
      cleaner = cleaner.withLevel(Level.valueOf(level.toUpperCase(Locale.ROOT)));
    }
    if (options.has("patience")) {
      cleaner = cleaner.withPatience(options.getDouble("patience"));
    }
    if (options.has("keep")) {
      Collection<String> keep = new ArrayList<>();
      options.getJSONArray("keep").forEach(word -> keep.add((String) word));
      cleaner = cleaner.withKeep(keep);
    }
    return cleaner;
  }

  private static Result call(Stream stream, JSONArray call) {
    switch (call.getString(0)) {
      case "update":
        return stream.update(call.getString(1), call.getBoolean(2));
      case "append":
        return stream.append(call.getString(1), call.getBoolean(2));
      case "flush":
        return stream.flush();
      case "take_committed":
        return stream.takeCommitted();
      case "reset":
        stream.reset();
        return null;
      default:
        throw new AssertionError(call);
    }
  }

  /** As the release's Python wrote a result. Putting null leaves a key out. */
  private static JSONObject plain(Result result) {
    JSONArray words = new JSONArray();
    for (Word word : result.getWords()) {
      words.put(
          new JSONObject()
              .put("text", word.getText())
              .put("label", word.getLabel() == null ? JSONObject.NULL : name(word.getLabel()))
              .put("removed", word.isRemoved())
              .put("state", name(word.getState()))
              .put("guard", name(word.getGuard())));
    }
    return new JSONObject()
        .put("text", result.getText())
        .put("committed", result.getCommitted())
        .put("final", result.isFinal())
        .put("reopened_from", result.getReopenedFrom())
        .put("words", words);
  }

  private static String name(Enum<?> constant) {
    return constant == null ? null : constant.name().toLowerCase(Locale.ROOT);
  }
}
