package dev.unfalter;

import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** How probabilities become labels and waits. A model file carries its own. */
final class Policy {
  final int windowWords;
  final double disfluentThreshold;
  final double waitThreshold;
  final int maxWaitWords;

  /** Pairs of a waiting time on dev, rising, and the wait threshold that gave it. */
  private final double[][] curve;

  Policy(JSONObject json) throws JSONException {
    windowWords = json.getInt("window_words");
    disfluentThreshold = json.getDouble("disfluent_threshold");
    waitThreshold = json.getDouble("wait_threshold");
    maxWaitWords = json.getInt("max_wait_words");
    JSONArray points = json.getJSONArray("patience_curve");
    curve = new double[points.length()][];
    for (int at = 0; at < curve.length; at++) {
      JSONArray point = points.getJSONArray(at);
      curve[at] = new double[] {point.getDouble(0), point.getDouble(1)};
    }
  }

  private Policy(Policy other, double waitThreshold) {
    windowWords = other.windowWords;
    disfluentThreshold = other.disfluentThreshold;
    this.waitThreshold = waitThreshold;
    maxWaitWords = other.maxWaitWords;
    curve = other.curve;
  }

  /** The policy under which a word waits about this long on average. */
  Policy withPatience(double words) {
    if (curve.length == 0) {
      throw new UnfalterException("this model has no patience curve; leave the patience unset");
    }
    double most = curve[curve.length - 1][0];
    if (!(words >= 0 && words <= most)) {
      throw new UnfalterException(
          "the patience is " + words + "; give from 0 to " + most + " words");
    }
    int at = curve.length - 1;
    while (at > 0 && curve[at][0] > words) {
      at--;
    }
    double[] low = curve[at];
    if (words <= low[0]) {
      return new Policy(this, low[1]);
    }
    double[] high = curve[at + 1];
    return new Policy(this, (high[1] - low[1]) / (high[0] - low[0]) * (words - low[0]) + low[1]);
  }
}
