package dev.unfalter;

import static java.util.Arrays.asList;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.After;
import org.junit.Test;

/** Each option reaches the core, and each of a word's fields comes back. */
public class OptionsTest {
  private static final String HEARD = "um i think the real uh the principal reason is is cost";

  private final Cleaner cleaner = new Cleaner(Desktop.MODEL);

  @After
  public void close() {
    cleaner.close();
  }

  private static <T> List<T> each(List<Word> words, Function<Word, T> field) {
    return words.stream().map(field).collect(Collectors.toList());
  }

  @Test
  public void repeatsAndFullCautionLoseNoWording() {
    String whole = "i think the real the principal reason is cost";
    assertEquals("i think the principal reason is cost", cleaner.clean(HEARD).getText());
    assertEquals(whole, cleaner.withLevel(Level.REPEATS).clean(HEARD).getText());
    assertTrue(cleaner.withCaution(1).clean(HEARD).getText().contains("the real"));
    assertThrows(UnfalterException.class, () -> cleaner.withCaution(1.5));
    assertThrows(UnfalterException.class, () -> cleaner.withCaution(Double.NaN));
  }

  @Test
  public void optionsAddUpAndKeepWinsOverRemove() {
    Cleaner mine =
        cleaner
            .withRemove(asList("basically", "right now"))
            .withKeep(asList("um", "now"))
            .withLoops(true)
            .withLevel(Level.FILLERS);
    Result result = mine.clean("um we we basically left right now");
    assertEquals("um we we left right now", result.getText());
    assertEquals(Guard.KEEP, result.getWords().get(0).getGuard());
    assertEquals(
        asList(null, null, null, Rule.REMOVE, null, null, null),
        each(result.getWords(), Word::getRule));
  }

  @Test
  public void aLoopIsCutOnlyIfAskedFor() {
    String loop = String.join(" ", Collections.nCopies(12, "Thanks for watching."));
    Cleaner weak = cleaner.withLevel(Level.FILLERS);
    Result result = weak.withLoops(true).withPatience(0).clean(loop);
    assertEquals("Thanks for watching.", result.getText());
    assertTrue(each(result.getWords(), Word::getRule).contains(Rule.LOOPS));
    assertEquals(loop, weak.clean(loop).getText());
  }

  @Test
  public void wordsKeepTheirTimes() {
    List<TimedWord> timed =
        asList(new TimedWord("um", 0.0, 0.25), new TimedWord("we left", 0.5, null));
    Result result = cleaner.cleanTimed(timed);
    assertEquals("we left", result.getText());
    assertEquals(asList(0.0, 0.5, 0.5), each(result.getWords(), Word::getStart));
    assertEquals(asList(0.25, null, null), each(result.getWords(), Word::getEnd));
    assertNotEquals(result, cleaner.clean("um we left"));
    Stream stream = cleaner.stream();
    stream.updateTimed(asList(new TimedWord("oh", 0.0, 0.1)), false);
    stream.updateTimed(timed.subList(0, 1), false);
    assertEquals(result, stream.appendTimed(timed.subList(1, 2), true));
    assertEquals("", cleaner.cleanTimed(Collections.emptyList()).getText());
    List<TimedWord> never = asList(new TimedWord("we", Double.NaN, 1.0));
    assertThrows(UnfalterException.class, () -> cleaner.cleanTimed(never));
  }

  @Test
  public void aJoinedWordHasPartsIfOneIsRemoved() {
    List<Word> words = cleaner.clean("so we\u2014we left").getWords();
    List<Word> parts = words.get(1).getParts();
    assertEquals(asList("we\u2014", "we"), each(parts, Word::getText));
    assertEquals(asList(true, false), each(parts, Word::isRemoved));
    assertEquals("left", words.get(2).getText());
    assertEquals(Collections.emptyList(), words.get(2).getParts());
  }

  @Test
  public void aWordHasAConfidenceOnceItHasALabel() {
    Stream stream = cleaner.withPatience(2).stream();
    Word waiting = stream.append("we need the").getWords().get(2);
    assertEquals(State.WAITING, waiting.getState());
    assertNull(waiting.getConfidence());
    double confidence = stream.append("remote", true).getWords().get(2).getConfidence();
    assertTrue(String.valueOf(confidence), 0.5 < confidence && confidence <= 1);
  }
}
