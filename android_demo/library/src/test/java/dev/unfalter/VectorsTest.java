package dev.unfalter;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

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
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Parity with the Python runtime of release 0.1.0. tests/vectors/README.md has the format. */
@RunWith(Parameterized.class)
public class VectorsTest {
  private final ModelFile model;
  private final Path committed;

  /** Each model of format 1, and the subfolder that holds its vectors. */
  @Parameterized.Parameters(name = "{0}")
  public static Object[][] models() {
    return new Object[][] {
      {"switchboard.tflite", "switchboard"}, {"open-format-1.tflite", "open"}
    };
  }

  public VectorsTest(String file, String folder) {
    Path path = Desktop.ROOT.resolve("models").resolve(file);
    model = ModelFile.fromBytes(Desktop.read(path), file);
    committed = Desktop.ROOT.resolve("tests/vectors/format-1").resolve(folder);
  }

  @Test
  public void textGivesTheSameModelInputs() throws IOException {
    List<String> steps = new ArrayList<>();
    Backend.Factory recording =
        graph ->
            new Backend() {
              private final Backend real = Desktop.RUNTIME.open(graph);

              @Override
              public void step(Map<String, ByteBuffer> inputs, Map<String, ByteBuffer> outputs) {
                steps.add(describe(inputs));
                real.step(inputs, outputs);
              }

              @Override
              public void close() {
                real.close();
              }
            };
    try (Cleaner cleaner = new Cleaner(model, recording)) {
      for (JSONObject vector : read(committed, "inputs")) {
        steps.clear();
        cleaner.clean(vector.getString("words"));
        assertEquals(vector.getString("words"), vector.getJSONArray("steps").toList(), steps);
      }
    }
  }

  @Test
  public void theCommittedResultsHoldButForWordsOnAThreshold() throws IOException {
    play(committed, Desktop.RUNTIME).forEach(System.out::println);
  }

  @Test
  public void soDoTheyOnTheApksRuntimeThroughTheAdapter() throws IOException {
    assumeTrue("needs x86-64 Linux", System.getProperty("os.arch").equals("amd64"));
    play(committed, LiteRtBackend.FACTORY).forEach(line -> System.out.println("TFLite, " + line));
  }

  @Test
  public void givenLabelsGiveTheSameGuardsAndCuts() throws IOException {
    Guards guards = new Guards(model.vocabulary, Arrays.asList("sorry", "you know"));
    for (JSONObject vector : read(committed, "rules")) {
      Context given = new Given(vector.getString("labels"));
      Stream stream = new Stream(given, model.policy, level(vector), guards);
      Map<String, Object> found = describe(stream.update(vector.getString("words"), true));
      for (String key : Arrays.asList("labels", "guards", "removed", "text")) {
        assertEquals(vector.toString(), vector.get(key), found.get(key));
      }
    }
  }

  /** A stream remembers what the guards said, which must never show. */
  @Test
  public void wordByWordIsTheSameAsAllAtOnce() throws IOException {
    Guards guards = new Guards(model.vocabulary, new ArrayList<>());
    for (JSONObject vector : read(committed, "rules")) {
      String text = vector.getString("words");
      Supplier<Stream> start =
          () -> new Stream(new Given(vector.getString("labels")), model.policy, Level.ALL, guards);
      Stream stream = start.get();
      for (int[] span : Text.spans(text, 0, text.length())) {
        String heard = text.substring(0, span[1]);
        assertEquals(heard, describe(start.get().update(heard)), describe(stream.update(heard)));
      }
    }
  }

  /** Fails unless each result is as expected or differs in listed words. Names those words. */
  private List<String> play(Path folder, Backend.Factory runtime) throws IOException {
    List<String> onThreshold = new ArrayList<>();
    try (Cleaner loaded = new Cleaner(model, runtime)) {
      Stream stream = null;
      String name = "";
      int number = 0;
      for (JSONObject line : read(folder, "results")) {
        if (line.has("name")) {
          stream = configured(loaded, line).stream();
          name = line.getString("name");
          number = 0;
          continue;
        }
        String where = name + ", call " + ++number;
        Result result = call(stream, line);
        if (result != null && !line.getJSONObject("result").toMap().equals(describe(result))) {
          for (int at : blame(where, line, describe(result))) {
            onThreshold.add(
                "on a threshold: " + where + ", word " + at + ", " + result.getWords().get(at));
          }
        }
      }
    }
    return onThreshold;
  }

  private static List<Integer> blame(String where, JSONObject call, Map<String, Object> result) {
    String expected = call.getJSONObject("result").getString("labels");
    String found = (String) result.get("labels");
    if (expected.length() != found.length() || expected.equals(found)) {
      assertEquals(where, call.getJSONObject("result").toMap(), result);
    }
    List<Integer> blamed = new ArrayList<>();
    for (int at = 0; at < found.length(); at++) {
      boolean waits = expected.charAt(at) == 'w' || found.charAt(at) == 'w';
      if (expected.charAt(at) != found.charAt(at)) {
        String listed = waits ? "wait_on_threshold" : "label_on_threshold";
        assertTrue(
            where + ", word " + at + ": " + found, call.getJSONArray(listed).toList().contains(at));
        blamed.add(at);
      }
      if (waits) {
        break;
      }
    }
    return blamed;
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

  private String describe(Map<String, ByteBuffer> inputs) {
    StringJoiner line = new StringJoiner(" ");
    for (String name : Arrays.asList("pieces", "flags", "links", "present", "ended")) {
      ByteBuffer tensor = inputs.get(name);
      StringJoiner values = new StringJoiner(name.equals("pieces") ? "," : "");
      boolean isFloat = name.equals("flags") || name.equals("ended");
      int first = name.equals("links") ? tensor.capacity() - 4 * model.contextWords : 0;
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

  private static List<JSONObject> read(Path folder, String name) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve(name + ".jsonl"));
    assertTrue(name, lines.size() > 20);
    return lines.stream().map(JSONObject::new).collect(Collectors.toList());
  }

  /** Gives each word the label that it is told to. */
  private final class Given implements Context {
    private final String labels;

    Given(String labels) {
      this.labels = labels;
    }

    @Override
    public Scores tag(List<Token> tokens, int start, boolean ended) {
      int first = Math.max(start, tokens.size() - model.policy.windowWords);
      Scores scores = new Scores(tokens.size() - first);
      for (int at = first; at < tokens.size(); at++) {
        scores.labels[(at - first) * Label.values().length + labels.charAt(at) - '0'] = 1;
      }
      return scores;
    }

    @Override
    public void rewind(int position) {}

    @Override
    public void forget(int count) {
      throw new UnsupportedOperationException("these vectors hand no words over");
    }

    @Override
    public int historyWords() {
      return 0;
    }
  }
}
