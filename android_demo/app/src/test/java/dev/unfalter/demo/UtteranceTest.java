package dev.unfalter.demo;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class UtteranceTest {
  /** Hypotheses have a bar between them. One that follows a pause starts with _, a final with !. */
  private static String heard(String script) {
    Utterance utterance = new Utterance();
    String text = "";
    long nowMs = 0;
    for (String step : script.split("\\|")) {
      nowMs += step.startsWith("_") ? 2000 : 200;
      text = utterance.hear(step.replaceAll("^[_!]+", ""), step.contains("!"), nowMs);
    }
    return text;
  }

  @Test
  public void aRevisionReplacesTheWords() {
    assertEquals("ice cream", heard("i|i scream|ice cream"));
    assertEquals("ice cream", heard("i scream|_!ice cream"));
    assertEquals("we went to the", heard("we went to the shore|we went to the"));
    assertEquals("We left, and so", heard("we left|_We left, and so"));
    assertEquals("yes please", heard("yes|_yes please"));
    assertEquals("$125", heard("one hundred twenty five dollars|_!$125"));
    assertEquals("125 of", heard("one hundred twenty five|125|125 of"));
  }

  @Test
  public void aFreshStartKeepsThem() {
    assertEquals("we left the house they stayed", heard("we left the house|they|they stayed"));
    assertEquals("i went to the shop i paid", heard("i went to the shop|_i|i paid|_!i paid"));
    assertEquals("yes okay so then", heard("yes|yes|_okay|_so|so then"));
    assertEquals("we left the house today bye", heard("we left the house today|_!bye"));
  }

  @Test
  public void aSentenceThatOnlyStartsLikeTheLastIsAnother() {
    assertEquals(
        "i went to the shop i went to the bank",
        heard("i went to the shop|_i|i went|i went to|i went to the|i went to the bank"));
  }

  @Test
  public void wordsThatComeBackAreNotDoubled() {
    assertEquals(
        "We left the house. They stayed.",
        heard("we left the house|_they|they stayed|_!We left the house. They stayed."));
    assertEquals(
        "we left the house at two", heard("we left the house|we|we left the house at two"));
  }
}
