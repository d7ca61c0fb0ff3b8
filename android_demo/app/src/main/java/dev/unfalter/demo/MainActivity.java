package dev.unfalter.demo;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Bundle;
import android.text.Editable;
import android.text.TextWatcher;
import android.view.View;
import android.widget.EditText;
import android.widget.RadioGroup;
import android.widget.ScrollView;
import android.widget.SeekBar;
import android.widget.Spinner;
import android.widget.TextView;
import dev.unfalter.Level;

/** Shows a {@link Screen}, and passes the user's taps to it. */
public final class MainActivity extends Activity
    implements Runnable,
        View.OnClickListener,
        RadioGroup.OnCheckedChangeListener,
        SeekBar.OnSeekBarChangeListener,
        TextWatcher {
  private static final double PATIENCE_STEPS_PER_WORD = 10;

  /** In the order of their buttons. */
  private static final Level[] LEVELS = {Level.FILLERS, Level.REPEATS, Level.REPAIRS, Level.ALL};

  private Screen screen;
  private EditText typed;

  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.main);
    screen = (Screen) getLastNonConfigurationInstance();
    if (screen == null) {
      screen =
          new Screen(new AndroidAssets(this), new AndroidRecogniser(this), new AndroidThreads());
    }
    typed = findViewById(R.id.typed);
    for (int button : new int[] {R.id.speak, R.id.replay, R.id.benchmark, R.id.done}) {
      findViewById(button).setOnClickListener(this);
    }
    this.<RadioGroup>findViewById(R.id.levels).setOnCheckedChangeListener(this);
    this.<SeekBar>findViewById(R.id.patience).setOnSeekBarChangeListener(this);
    new ModelPicker() {
      @Override
      void picked(String model) {
        screen.choose(model);
      }
    }.show(this.<Spinner>findViewById(R.id.model), screen.models, screen.model);
    screen.attach(this);
  }

  @Override
  protected void onPostCreate(Bundle saved) {
    super.onPostCreate(saved);
    // Only now, or restoring the field after a rotation would count as typing.
    typed.addTextChangedListener(this);
  }

  @Override
  public Object onRetainNonConfigurationInstance() {
    return screen;
  }

  @Override
  protected void onStop() {
    boolean isBusy = screen.status.isListening() || screen.status == Status.REPLAYING;
    if (isBusy && !isChangingConfigurations()) {
      screen.finish();
    }
    super.onStop();
  }

  @Override
  protected void onDestroy() {
    screen.attach(null);
    if (!isChangingConfigurations()) {
      screen.close();
    }
    super.onDestroy();
  }

  @Override
  public void onClick(View button) {
    int id = button.getId();
    if (id == R.id.benchmark) {
      Intent benchmark = new Intent(this, BenchmarkActivity.class);
      startActivity(benchmark.putExtra(BenchmarkActivity.MODEL, screen.model));
      return;
    }
    Status before = screen.status;
    if (id != R.id.replay && before.isListening()) {
      screen.finish();
      return;
    }
    screen.stop(Status.IDLE);
    typed.setText("");
    if (id == R.id.replay && before != Status.REPLAYING) {
      screen.replay();
    } else if (id == R.id.speak) {
      if (checkSelfPermission(Manifest.permission.RECORD_AUDIO)
          == PackageManager.PERMISSION_GRANTED) {
        screen.listen();
      } else {
        requestPermissions(new String[] {Manifest.permission.RECORD_AUDIO}, 0);
      }
    }
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] answers) {
    if (answers.length > 0 && answers[0] == PackageManager.PERMISSION_GRANTED) {
      screen.listen();
    } else {
      screen.stop(Status.NO_PERMISSION);
    }
  }

  @Override
  public void onCheckedChanged(RadioGroup group, int id) {
    screen.configure(LEVELS[group.indexOfChild(group.findViewById(id))], screen.patience);
  }

  @Override
  public void onProgressChanged(SeekBar bar, int steps, boolean fromUser) {
    screen.configure(screen.level, steps / PATIENCE_STEPS_PER_WORD);
  }

  @Override
  public void afterTextChanged(Editable text) {
    screen.type(text.toString());
  }

  /** Redraw. */
  @Override
  public void run() {
    Captioner.Captions captions = screen.captions;
    String[] statuses = getResources().getStringArray(R.array.statuses);
    text(
        R.id.status, captions.error.isEmpty() ? statuses[screen.status.ordinal()] : captions.error);
    text(R.id.speak, getString(screen.status.isListening() ? R.string.stop : R.string.speak));
    text(
        R.id.replay,
        getString(screen.status == Status.REPLAYING ? R.string.stop : R.string.replay));
    text(R.id.patience_label, getString(R.string.patience, screen.patience));
    text(R.id.speed, captions.wordUs > 0 ? getString(R.string.speed, captions.wordUs) : "");
    text(R.id.heard, Styled.heard(captions.segments));
    text(R.id.clean, Styled.clean(captions.segments));
    findViewById(R.id.status).setKeepScreenOn(screen.status.isListening());
    follow(R.id.heard);
    follow(R.id.clean);
  }

  private void text(int id, CharSequence text) {
    this.<TextView>findViewById(id).setText(text);
  }

  /** Scroll to the newest words, once they are laid out. */
  private void follow(int id) {
    final View text = findViewById(id);
    text.post(
        new Runnable() {
          @Override
          public void run() {
            ((ScrollView) text.getParent()).scrollTo(0, text.getBottom());
          }
        });
  }

  @Override
  public void onStartTrackingTouch(SeekBar bar) {}

  @Override
  public void onStopTrackingTouch(SeekBar bar) {}

  @Override
  public void beforeTextChanged(CharSequence text, int start, int count, int after) {}

  @Override
  public void onTextChanged(CharSequence text, int start, int before, int count) {}
}
