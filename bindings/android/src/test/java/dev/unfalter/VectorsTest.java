package dev.unfalter;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Parity with the Python runtime. tests/vectors/README.md has the format. */
@RunWith(Parameterized.class)
public class VectorsTest {
  /** The release cut word by word, so of its vectors only what the model says and when holds. */
  private static final List<String> MODELS_OWN =
      Arrays.asList("labels", "states", "final", "reopened_from");

  private final ModelFile model;
  private final Path folder;
  private final boolean isFormat1;

  /** Each model, and the subfolder that holds its vectors. */
  @Parameterized.Parameters(name = "{0}")
  public static Object[][] models() {
    return new Object[][] {
      {"runtime/unfalter/models/open.tflite", ""},
      {"models/switchboard-0.1.0.tflite", "format-1/switchboard"},
      {"models/open-format-1.tflite", "format-1/open"}
    };
  }

  public VectorsTest(String file, String subfolder) {
    model = ModelFile.fromBytes(Desktop.read(Desktop.ROOT.resolve(file)), file);
    folder = Desktop.ROOT.resolve("tests/vectors").resolve(subfolder);
    isFormat1 = !subfolder.isEmpty();
  }

  @Test
  public void textGivesTheSameModelInputs() throws IOException {
    List<String> steps = new ArrayList<>();
    try (Cleaner cleaner = new Cleaner(model, Watched.by(inputs -> steps.add(describe(inputs))))) {
      for (JSONObject vector : read("inputs")) {
        steps.clear();
        cleaner.clean(vector.getString("words"));
        assertEquals(vector.getString("words"), vector.getJSONArray("steps").toList(), steps);
      }
    }
  }

  @Test
  public void theResultsHoldOnTheCoresEngine() throws IOException {
    play(new Cleaner(model), "the engine");
  }

  @Test
  public void soDoTheyOnTheApksLiteRt() throws IOException {
    Desktop.assumeLinuxOnX86();
    play(new Cleaner(model, LiteRtBackend.FACTORY), "LiteRT");
  }

  /** Fails unless each result is as expected or differs in words that are listed as close. */
  private void play(Cleaner cleaner, String runtime) throws IOException {
    int same = 0;
    int total = 0;
    try (Cleaner loaded = cleaner) {
      Stream stream = null;
      String name = "";
      for (JSONObject line : read("results")) {
        if (line.has("name")) {
          stream = configured(loaded, line).stream();
          name = line.getString("name");
          continue;
        }
        Result result = call(stream, line);
        if (result != null) {
          Map<String, Object> found = describe(result);
          found.keySet().removeIf(key -> isFormat1 && !MODELS_OWN.contains(key));
          Map<String, Object> expected = line.getJSONObject("result").toMap();
          total++;
          if (expected.entrySet().containsAll(found.entrySet())) {
            same++;
          } else {
            String where = name + ": " + found + " for " + line;
            assertFalse(where, blame(where, line, expected, found).isEmpty());
          }
        }
      }
    }
    System.out.println(same + " of " + total + " results are the same on " + runtime);
  }

  /** The listed words that explain a difference. */
  private static Set<Integer> blame(
      String where, JSONObject call, Map<String, Object> expected, Map<String, Object> found) {
    String wanted = (String) expected.get("labels");
    String labels = (String) found.get("labels");
    assertEquals(where, wanted.length(), labels.length());
    Set<Integer> blamed = new TreeSet<>();
    for (int at = 0; at < labels.length(); at++) {
      boolean waits = wanted.charAt(at) == 'w' || labels.charAt(at) == 'w';
      if (wanted.charAt(at) != labels.charAt(at)) {
        assertTrue(where, isListed(call, waits ? "wait" : "label", at));
        blamed.add(at);
      }
      if (waits) {
        break;
      }
      if (found.containsKey("removed")
          && !judgement(expected, at).equals(judgement(found, at))
          && (isListed(call, "label", at) || isListed(call, "cut", at))) {
        blamed.add(at);
      }
    }
    return blamed;
  }

  private static boolean isListed(JSONObject call, String kind, int word) {
    return call.getJSONArray(kind + "_on_threshold").toList().contains(word);
  }

  /** Whether a word is removed, and its guard. */
  private static String judgement(Map<String, Object> result, int word) {
    return ((String) result.get("removed")).charAt(word)
        + Arrays.stream(((String) result.get("guards")).split(" "))
            .filter(guard -> guard.startsWith(word + ":"))
            .collect(Collectors.joining());
  }

  private static Cleaner configured(Cleaner loaded, JSONObject script) {
    Cleaner cleaner = loaded.withLevel(level(script));
    if (script.has("patience")) {
      cleaner = cleaner.withPatience(script.getDouble("patience"));
    }
    if (script.has("keep")) {
      List<Object> keep = script.getJSONArray("keep").toList();
      cleaner = cleaner.withKeep(keep.stream().map(String::valueOf).collect(Collectors.toList()));
    }
    return cleaner;
  }

  private static Result call(Stream stream, JSONObject call) {
    switch (call.getString("call")) {
      case "update":
        return stream.update(call.getString("words"), call.getBoolean("final"));
      case "append":
        return stream.append(call.getString("words"), call.getBoolean("final"));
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

  private static Map<String, Object> describe(Result result) {
    StringBuilder labels = new StringBuilder();
    StringBuilder removed = new StringBuilder();
    StringBuilder states = new StringBuilder();
    StringJoiner guards = new StringJoiner(" ");
    for (Word word : result.getWords()) {
      if (word.getGuard() != null) {
        guards.add(labels.length() + ":" + word.getGuard());
      }
      labels.append(word.getLabel() == null ? "w" : word.getLabel().ordinal());
      removed.append(word.isRemoved() ? 'x' : '.');
      states.append(word.getState().name().charAt(0));
    }
    Map<String, Object> plain = new HashMap<>();
    plain.put("text", result.getText());
    plain.put("committed", result.getCommitted());
    plain.put("final", result.isFinal());
    plain.put("reopened_from", result.getReopenedFrom());
    plain.put("labels", labels.toString());
    plain.put("removed", removed.toString());
    plain.put("states", states.toString().toLowerCase(Locale.ROOT));
    plain.put("guards", guards.toString().toLowerCase(Locale.ROOT));
    return plain;
  }

  private static String describe(Map<String, ByteBuffer> inputs) {
    StringJoiner line = new StringJoiner(" ");
    for (String name : Arrays.asList("pieces", "flags", "links", "present", "ended")) {
      ByteBuffer tensor = inputs.get(name);
      StringJoiner values = new StringJoiner(name.equals("pieces") ? "," : "");
      boolean isFloat = name.equals("flags") || name.equals("ended");
      int windowWords = inputs.get("present").capacity() / 4;
      int first = name.equals("links") ? tensor.capacity() - tensor.capacity() / windowWords : 0;
      for (int at = first; at < tensor.capacity(); at += 4) {
        values.add(String.valueOf(isFloat ? (int) tensor.getFloat(at) : tensor.getInt(at)));
      }
      line.add(values.toString());
    }
    return line.toString();
  }

  private static Level level(JSONObject json) {
    return Level.valueOf(json.getString("level").toUpperCase(Locale.ROOT));
  }

  private List<JSONObject> read(String name) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve(name + ".jsonl"));
    assertTrue(name, lines.size() > 20);
    return lines.stream().map(JSONObject::new).collect(Collectors.toList());
  }
}
