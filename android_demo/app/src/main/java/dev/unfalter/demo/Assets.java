package dev.unfalter.demo;

import dev.unfalter.ModelFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

/** What the app bundles: models, an excerpt of an AMI meeting, and LiteRT. */
abstract class Assets {
  static final String DEFAULT_MODEL = "default";
  static final String MODEL_SUFFIX = ".tflite";

  abstract String[] list() throws IOException;

  abstract InputStream open(String name) throws IOException;

  /** LiteRT's native library for this CPU, or null if it is not among the assets. */
  abstract InputStream packedLiteRt() throws IOException;

  /** The size of the device's memory pages. */
  abstract long pageBytes();

  /** The names of all the model files, in order. */
  List<String> models() {
    List<String> names = new ArrayList<>();
    try {
      for (String file : list()) {
        if (file.endsWith(MODEL_SUFFIX)) {
          names.add(file.substring(0, file.length() - MODEL_SUFFIX.length()));
        }
      }
    } catch (IOException error) {
      throw new IllegalStateException("the app's assets cannot be listed", error);
    }
    Collections.sort(names);
    return names;
  }

  ModelFile model(String name) throws IOException {
    try (InputStream input = open(name + MODEL_SUFFIX)) {
      return ModelFile.read(input, name + MODEL_SUFFIX);
    }
  }

  /** Each utterance's words, as a recogniser would give them: no commas and no partial words. */
  List<List<String>> meeting() throws IOException {
    List<List<String>> utterances = new ArrayList<>();
    try (Scanner lines = new Scanner(open("ami_excerpt.tsv"), "UTF-8")) {
      while (lines.hasNextLine()) {
        String line = lines.nextLine();
        if (line.startsWith("#")) {
          continue;
        }
        List<String> words = new ArrayList<>();
        for (String word : line.split("\t")[2].replace(",", "").split(" ")) {
          if (!word.endsWith("-")) {
            words.add(word);
          }
        }
        utterances.add(words);
      }
    }
    return utterances;
  }
}
