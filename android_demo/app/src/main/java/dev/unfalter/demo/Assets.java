package dev.unfalter.demo;

import dev.unfalter.Backend;
import dev.unfalter.ModelFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** What the app bundles: a model, a runtime to run it on, and an excerpt of an AMI meeting. */
abstract class Assets {
  static final String MODEL = "default.tflite";

  abstract InputStream open(String name) throws IOException;

  abstract Backend.Factory runtime();

  ModelFile model() throws IOException {
    try (InputStream input = open(MODEL)) {
      return ModelFile.read(input, MODEL);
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
