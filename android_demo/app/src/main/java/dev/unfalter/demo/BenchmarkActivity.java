package dev.unfalter.demo;

import android.app.Activity;
import android.content.Intent;
import android.os.Build;
import android.os.Bundle;
import android.view.View;
import android.widget.Spinner;
import android.widget.TextView;
import dev.unfalter.UnfalterException;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.json.JSONException;
import org.json.JSONObject;

/** Runs the benchmark, and shares its figures as JSON. The manifest keeps it through a rotation. */
public final class BenchmarkActivity extends Activity implements View.OnClickListener {
  /** An intent's extra: the length of the stream. */
  static final String WORDS = "words";

  /** An intent's extra: the name of the model that is chosen at first. */
  static final String MODEL = "model";

  private final Threads threads = new AndroidThreads();
  private String model = Assets.DEFAULT_MODEL;
  private Benchmark benchmark;
  private JSONObject report;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.benchmark);
    findViewById(R.id.run).setOnClickListener(this);
    findViewById(R.id.share).setOnClickListener(this);
    if (getIntent().hasExtra(MODEL)) {
      model = getIntent().getStringExtra(MODEL);
    }
    new ModelPicker() {
      @Override
      void picked(String name) {
        model = name;
      }
    }.show(this.<Spinner>findViewById(R.id.model), new AndroidAssets(this).models(), model);
  }

  @Override
  protected void onDestroy() {
    if (benchmark != null) {
      benchmark.cancel();
    }
    super.onDestroy();
  }

  @Override
  public void onClick(View button) {
    if (button.getId() == R.id.share) {
      Intent send = new Intent(Intent.ACTION_SEND).setType("text/plain");
      startActivity(
          Intent.createChooser(send.putExtra(Intent.EXTRA_TEXT, report.toString()), null));
      return;
    }
    show(null, getString(R.string.measuring));
    button.setEnabled(false);
    benchmark = new Benchmark(new AndroidAssets(this), model);
    threads.background(
        new Runnable() {
          @Override
          public void run() {
            measure();
          }
        });
  }

  private void measure() {
    JSONObject figures = null;
    String text;
    try {
      figures = benchmark.run(getIntent().getIntExtra(WORDS, 10_000));
      boolean namesChip = Build.VERSION.SDK_INT >= Build.VERSION_CODES.S;
      figures
          .put("cpu", namesChip ? Build.SOC_MANUFACTURER + " " + Build.SOC_MODEL : Build.HARDWARE)
          .put("architecture", System.getProperty("os.arch"))
          .put("system", "Android " + Build.VERSION.RELEASE)
          .put("device", Build.MANUFACTURER + " " + Build.MODEL);
      text = describe(figures);
    } catch (IOException | JSONException | UnfalterException | LinkageError error) {
      text = error.getMessage();
    } catch (CancellationException closed) {
      return;
    }
    final JSONObject found = figures;
    final String shown = text;
    threads.main(
        new Runnable() {
          @Override
          public void run() {
            show(found, shown);
          }
        },
        0);
  }

  private String describe(JSONObject figures) throws JSONException {
    JSONObject latency = figures.getJSONObject("latency_us");
    return getString(
        R.string.figures,
        latency.getDouble("median"),
        latency.getDouble("p95"),
        latency.getDouble("p99"),
        figures.getDouble("late_over_early"),
        figures.getDouble("load_ms"),
        figures.optDouble("peak_memory_mb"),
        figures.getInt("file_bytes") / 1e6,
        figures.getString("cpu"),
        figures.getString("runtime"),
        figures.getString("model"),
        describeLiteRt(figures.getJSONObject("litert")));
  }

  private String describeLiteRt(JSONObject figures) throws JSONException {
    if (figures.has("error")) {
      return getString(R.string.no_litert, figures.getString("error"));
    }
    return getString(
        R.string.litert_figures,
        figures.getString("runtime"),
        figures.getJSONObject("latency_us").getDouble("median"),
        figures.getDouble("over_core"));
  }

  private void show(JSONObject figures, String text) {
    report = figures;
    this.<TextView>findViewById(R.id.figures).setText(text);
    findViewById(R.id.share).setEnabled(figures != null);
    findViewById(R.id.run).setEnabled(true);
  }
}
