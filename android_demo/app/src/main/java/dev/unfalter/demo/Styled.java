package dev.unfalter.demo;

import android.text.SpannableStringBuilder;
import android.text.Spanned;
import android.text.style.ForegroundColorSpan;
import android.text.style.StrikethroughSpan;
import dev.unfalter.Result;
import dev.unfalter.State;
import dev.unfalter.Word;
import java.util.List;

/** Results as styled text, a line a segment. */
final class Styled {
  static final int WAITING = 0xFFA0A0A0;
  private static final int TENTATIVE = 0xFF00697A;
  private static final int REMOVED = 0xFFC62828;

  private Styled() {}

  /** Every word: those that wait are dimmed, and those removed are struck out. */
  static CharSequence heard(List<Result> segments) {
    SpannableStringBuilder text = new SpannableStringBuilder();
    for (Result segment : segments) {
      text.append(text.length() > 0 ? "\n" : "");
      for (Word word : segment.getWords()) {
        if (word.getParts().isEmpty()) {
          addHeard(text, word);
        }
        for (Word part : word.getParts()) {
          addHeard(text, part);
        }
        text.append(' ');
      }
    }
    return text;
  }

  private static void addHeard(SpannableStringBuilder text, Word word) {
    if (word.isRemoved()) {
      add(text, word.getText(), new ForegroundColorSpan(REMOVED), new StrikethroughSpan());
    } else if (word.getState() == State.WAITING) {
      add(text, word.getText(), new ForegroundColorSpan(WAITING));
    } else {
      text.append(word.getText());
    }
  }

  /** The clean text, with the part that can still change in another colour. */
  static CharSequence clean(List<Result> segments) {
    SpannableStringBuilder text = new SpannableStringBuilder();
    for (Result segment : segments) {
      String all = segment.getText();
      String committed = segment.getCommitted();
      text.append(text.length() > 0 && !all.isEmpty() ? "\n" : "").append(committed);
      add(text, all.substring(committed.length()), new ForegroundColorSpan(TENTATIVE));
    }
    return text;
  }

  private static void add(SpannableStringBuilder text, String words, Object... styles) {
    int start = text.length();
    text.append(words);
    for (int at = 0; at < styles.length && !words.isEmpty(); at++) {
      text.setSpan(styles[at], start, text.length(), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
    }
  }
}
