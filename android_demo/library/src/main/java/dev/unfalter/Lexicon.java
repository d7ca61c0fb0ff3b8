package dev.unfalter;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;

/** The word lists in lexicon.txt, which is the Python runtime's own file. */
final class Lexicon {
  private static final Map<String, Set<String>> LISTS = read();

  static final Set<String> HESITATIONS = LISTS.get("[hesitations]");
  static final Set<String> NUMBERS = LISTS.get("[numbers]");
  static final Set<String> NUMBER_JOINERS = LISTS.get("[number_joiners]");
  static final Set<String> CORRECTIONS = LISTS.get("[corrections]");
  static final Set<String> ANSWERS = LISTS.get("[answers]");
  static final Set<String> BEFORE_UNITS = LISTS.get("[before_units]");
  static final Set<String> ADDRESS_WORDS = LISTS.get("[address_words]");
  static final Set<String> LEAD_ON = LISTS.get("[lead_on]");
  static final Set<String> INTRODUCTORY = LISTS.get("[introductory]");
  static final Set<String> CLAUSE_OPENERS = LISTS.get("[clause_openers]");
  static final Set<String> ENGLISH = LISTS.get("[english]");
  static final Set<String> SHARED = LISTS.get("[shared]");
  static final Set<String> OTHER_LANGUAGES = LISTS.get("[other_languages]");

  private Lexicon() {}

  private static Map<String, Set<String>> read() {
    Map<String, Set<String>> lists = new HashMap<>();
    Set<String> list = null;
    // An absolute name, since a shrinker may move this class.
    try (Scanner words =
        new Scanner(Lexicon.class.getResourceAsStream("/dev/unfalter/lexicon.txt"), "UTF-8")) {
      while (words.hasNext()) {
        String word = words.next();
        if (word.startsWith("#")) {
          words.nextLine();
        } else if (word.startsWith("[")) {
          list = new HashSet<>();
          lists.put(word, list);
        } else {
          list.add(word.replace('_', ' '));
        }
      }
    }
    return lists;
  }
}
