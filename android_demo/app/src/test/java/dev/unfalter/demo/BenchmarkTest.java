package dev.unfalter.demo;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.unfalter.Desktop;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.json.JSONObject;
import org.junit.Test;

public class BenchmarkTest {
  @Test
  public void percentilesLieBetweenTheNearestValues() {
    double[] values = {40, 10, 30, 20};
    assertEquals(25, Benchmark.percentile(values, 50), 1e-9);
    assertEquals(38.5, Benchmark.percentile(values, 95), 1e-9);
  }

  @Test
  public void theReportHasTheFiguresOfUnfalterBench() throws IOException {
    JSONObject report = new Benchmark(new DesktopAssets(), Assets.DEFAULT_MODEL).run(50);
    JSONObject latency = report.getJSONObject("latency_us");
    assertTrue(
        0 < latency.getDouble("median") && latency.getDouble("median") <= latency.getDouble("p99"));
    assertTrue(report.getString("runtime").startsWith("unfalter's core"));
    assertEquals(Desktop.MODEL_BYTES.length, report.getInt("file_bytes"));
    assertEquals("int8", report.getString("quantization"));
  }

  @Test
  public void liteRtIsUnpackedAndTimedBesideTheCore() throws IOException {
    Desktop.assumeLinuxOnX86();
    JSONObject report = new Benchmark(new DesktopAssets(), Assets.DEFAULT_MODEL).run(40);
    JSONObject liteRt = report.getJSONObject("litert");
    assertEquals(liteRt.toString(), "TFLite 2.16.1", liteRt.optString("runtime"));
    assertTrue(liteRt.getJSONObject("latency_us").getDouble("median") > 0);
    assertTrue(liteRt.getDouble("over_core") > 0);
  }

  @Test
  public void with16KbPagesTheCoreIsTimedAlone() throws IOException {
    Desktop.assumeLinuxOnX86();
    Assets phone =
        new DesktopAssets() {
          @Override
          long pageBytes() {
            return 16384;
          }
        };
    JSONObject report = new Benchmark(phone, Assets.DEFAULT_MODEL).run(10);
    assertTrue(report.getJSONObject("latency_us").getDouble("median") > 0);
    assertTrue(report.getJSONObject("litert").getString("error").contains("4 KB pages"));
  }

  @Test
  public void itMeasuresTheModelThatItIsGiven() throws IOException {
    byte[] tiny = Desktop.read(Desktop.ROOT.resolve("tests/released/files/tiny.tflite"));
    Assets assets =
        new DesktopAssets() {
          @Override
          InputStream open(String name) {
            return name.equals("tiny.tflite") ? new ByteArrayInputStream(tiny) : super.open(name);
          }
        };
    JSONObject report = new Benchmark(assets, "tiny").run(10);
    assertEquals("tiny.tflite", report.getString("model"));
    assertEquals(tiny.length, report.getInt("file_bytes"));
  }

  @Test
  public void itStopsWhenCancelled() {
    Benchmark benchmark = new Benchmark(new DesktopAssets(), Assets.DEFAULT_MODEL);
    benchmark.cancel();
    assertThrows(CancellationException.class, () -> benchmark.run(1_000_000));
  }
}
