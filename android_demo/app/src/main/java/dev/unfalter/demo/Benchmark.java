package dev.unfalter.demo;

import dev.unfalter.Cleaner;
import dev.unfalter.ModelFile;
import dev.unfalter.Stream;
import dev.unfalter.UnfalterException;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CancellationException;
import org.json.JSONException;
import org.json.JSONObject;

/** The figures of {@code unfalter bench}, under the same names, and LiteRT's time beside them. */
final class Benchmark {
  private static final int WARM_UP_WORDS = 100;
  private static final int LATE_WORDS = 300;
  private static final int TURN_WORDS = 30;
  private static final int MOST_LITERT_WORDS = 1500;

  private final Assets assets;
  private final String modelName;
  private final List<String> speech = new ArrayList<>();
  private volatile boolean cancelled;

  Benchmark(Assets assets, String modelName) {
    this.assets = assets;
    this.modelName = modelName;
  }

  /** Make {@link #run} throw a CancellationException, from any thread. */
  void cancel() {
    cancelled = true;
  }

  /** Time an endless utterance of this many words, reading the result's text included. */
  JSONObject run(int words) throws IOException, JSONException {
    for (List<String> utterance : assets.meeting()) {
      speech.addAll(utterance);
    }
    long start = System.nanoTime();
    ModelFile model = assets.model(modelName);
    try (Cleaner cleaner = new Cleaner(model)) {
      double loadMs = (System.nanoTime() - start) / 1e6;
      Timed late = new Timed(cleaner);
      double[] times = new double[words];
      late.time(times, 0, words);
      double[][] turns = inTurns(late, new Timed(cleaner), LATE_WORDS);
      return new JSONObject()
          .put("model", modelName + Assets.MODEL_SUFFIX)
          .put("quantization", model.getQuantization())
          .put("file_bytes", model.getFileBytes())
          .put("runtime", "unfalter's core, " + Cleaner.kernels())
          .put("load_ms", loadMs)
          .put("words", words)
          .put("latency_us", latency(times))
          .put("peak_memory_mb", peakMemoryMb())
          .put("threads", 1)
          .put("cores", Runtime.getRuntime().availableProcessors())
          .put("late_over_early", firstOverSecond(turns))
          // Last, so that the peak memory is the core's alone.
          .put("litert", onLiteRt(model, cleaner, Math.min(words, MOST_LITERT_WORDS)));
    }
  }

  /** The same words through the same library on LiteRT, or why that cannot run here. */
  private JSONObject onLiteRt(ModelFile model, Cleaner core, int words) throws JSONException {
    try {
      LiteRt runtime = new LiteRt(assets);
      try (Cleaner cleaner = new Cleaner(model, runtime.factory)) {
        double[][] turns = inTurns(new Timed(cleaner), new Timed(core), words);
        return new JSONObject()
            .put("runtime", runtime.name)
            .put("latency_us", latency(turns[0]))
            .put("over_core", firstOverSecond(turns));
      }
    } catch (IOException | LinkageError | UnfalterException error) {
      return new JSONObject().put("error", String.valueOf(error.getMessage()));
    }
  }

  /** The two take turns, so that a busy or a hot moment falls on both alike. */
  private static double[][] inTurns(Timed first, Timed second, int words) {
    double[][] times = new double[2][words];
    for (int at = 0; at < words; at += TURN_WORDS) {
      first.time(times[0], at, Math.min(TURN_WORDS, words - at));
      second.time(times[1], at, Math.min(TURN_WORDS, words - at));
    }
    return times;
  }

  private static double firstOverSecond(double[][] times) {
    return percentile(times[0], 50) / percentile(times[1], 50);
  }

  private static JSONObject latency(double[] times) throws JSONException {
    JSONObject latency = new JSONObject().put("median", percentile(times, 50));
    return latency.put("p95", percentile(times, 95)).put("p99", percentile(times, 99));
  }

  /** Between the two nearest values, as numpy does it. */
  static double percentile(double[] values, double percent) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double rank = percent / 100 * (sorted.length - 1);
    double low = sorted[(int) rank];
    return low + (sorted[(int) Math.ceil(rank)] - low) * (rank - (int) rank);
  }

  private static Object peakMemoryMb() {
    try (Scanner status = new Scanner(new File("/proc/self/status"), "UTF-8")) {
      boolean found = status.findWithinHorizon("VmHWM:", 0) != null;
      return found ? Double.valueOf(Long.parseLong(status.next()) * 1024 / 1e6) : JSONObject.NULL;
    } catch (IOException error) {
      return JSONObject.NULL;
    }
  }

  /** One stream, past its first hundred words. */
  private final class Timed {
    private final Stream stream;
    private int said;

    Timed(Cleaner cleaner) {
      stream = cleaner.stream();
      time(new double[WARM_UP_WORDS], 0, WARM_UP_WORDS);
    }

    /** Fill in the microseconds of each of the next words. */
    void time(double[] times, int first, int count) {
      for (int at = first; at < first + count; at++) {
        if (cancelled) {
          throw new CancellationException();
        }
        String word = speech.get(said++ % speech.size());
        long start = System.nanoTime();
        stream.append(word).getText();
        times[at] = (System.nanoTime() - start) / 1e3;
      }
    }
  }
}
