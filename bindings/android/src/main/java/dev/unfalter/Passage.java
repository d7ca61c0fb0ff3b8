package dev.unfalter;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Consecutive words and the clean text that they make. core/src/packed.rs has their layout. */
final class Passage {
  private static final State[] STATES = State.values();
  private static final Label[] LABELS = Label.values();
  private static final Guard[] GUARDS = Guard.values();
  private static final Rule[] RULES = Rule.values();

  final String text;
  final int size;
  private final byte[] packed;

  /** Most results are read only for their text, so these are decoded when one is asked for. */
  private volatile List<Word> words;

  /** Read the next passage. */
  Passage(ByteBuffer bytes) {
    text = text(bytes);
    size = bytes.getInt();
    packed = new byte[bytes.getInt()];
    bytes.get(packed);
  }

  static ByteBuffer reader(byte[] packed) {
    return ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
  }

  Word get(int index) {
    if (words == null) {
      words = words(reader(packed), size);
    }
    return words.get(index);
  }

  private static List<Word> words(ByteBuffer bytes, int count) {
    if (count == 0) {
      return Collections.emptyList();
    }
    Word[] words = new Word[count];
    for (int at = 0; at < count; at++) {
      words[at] = word(bytes);
    }
    return Collections.unmodifiableList(Arrays.asList(words));
  }

  private static Word word(ByteBuffer bytes) {
    String text = text(bytes);
    State state = STATES[bytes.get()];
    boolean removed = bytes.get() != 0;
    Label label = constant(LABELS, bytes.get());
    Guard guard = constant(GUARDS, bytes.get());
    Rule rule = constant(RULES, bytes.get());
    int thousandths = bytes.getShort();
    Double confidence = thousandths < 0 ? null : Double.valueOf(thousandths / 1000.0);
    TimedWord heard = new TimedWord(text, time(bytes.getDouble()), time(bytes.getDouble()));
    return new Word(
        heard, label, removed, state, guard, confidence, rule, words(bytes, bytes.get() & 0xFF));
  }

  private static String text(ByteBuffer bytes) {
    byte[] utf8 = new byte[bytes.getInt()];
    bytes.get(utf8);
    return new String(utf8, StandardCharsets.UTF_8);
  }

  private static <T> T constant(T[] constants, byte index) {
    return index < 0 ? null : constants[index];
  }

  private static Double time(double seconds) {
    return Double.isNaN(seconds) ? null : Double.valueOf(seconds);
  }
}
