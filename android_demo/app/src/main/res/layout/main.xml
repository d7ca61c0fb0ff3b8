<?xml version="1.0" encoding="utf-8"?>
<!-- The outer scroll is for landscape and for the keyboard, when the rest does not fit. -->
<ScrollView xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:fillViewport="true" android:fitsSystemWindows="true">
  <LinearLayout style="@style/Wide" android:orientation="vertical" android:padding="12dp">
    <LinearLayout style="@style/Wide">
      <Button android:id="@+id/speak" style="@style/Share" />
      <Button android:id="@+id/replay" style="@style/Share" />
      <Button android:id="@+id/benchmark" style="@style/Share" android:text="@string/benchmark" />
    </LinearLayout>
    <TextView android:id="@+id/status" style="@style/Wide" android:accessibilityLiveRegion="polite" />
    <LinearLayout style="@style/Wide">
      <EditText android:id="@+id/typed" style="@style/Share" android:hint="@string/type"
          android:inputType="text" android:maxLength="5000" />
      <Button android:id="@+id/done" style="@style/Tight" android:text="@string/done" />
    </LinearLayout>

    <LinearLayout style="@style/Wide">
      <TextView style="@style/Heading" android:text="@string/heard" />
    </LinearLayout>
    <ScrollView android:layout_width="match_parent" android:layout_height="100dp"
        android:layout_weight="1" android:nestedScrollingEnabled="true">
      <TextView android:id="@+id/heard" style="@style/Words" />
    </ScrollView>
    <LinearLayout style="@style/Wide">
      <TextView style="@style/Heading" android:text="@string/clean" />
      <TextView android:id="@+id/speed" style="@style/Tight" />
    </LinearLayout>
    <ScrollView android:layout_width="match_parent" android:layout_height="100dp"
        android:layout_weight="1" android:nestedScrollingEnabled="true">
      <TextView android:id="@+id/clean" style="@style/Words" />
    </ScrollView>

    <include layout="@layout/model" />
    <RadioGroup android:id="@+id/levels" style="@style/Wide" android:checkedButton="@+id/repairs"
        android:orientation="horizontal">
      <RadioButton android:id="@+id/fillers" style="@style/Choice" android:text="@string/fillers" />
      <RadioButton android:id="@+id/repeats" style="@style/Choice" android:text="@string/repeats" />
      <RadioButton android:id="@id/repairs" style="@style/Choice" android:text="@string/repairs" />
      <RadioButton android:id="@+id/all" style="@style/Choice" android:text="@string/all" />
    </RadioGroup>
    <LinearLayout style="@style/Wide" android:gravity="center_vertical" android:minHeight="48dp">
      <TextView android:id="@+id/patience_label" style="@style/Tight" android:labelFor="@+id/patience" />
      <SeekBar android:id="@id/patience" style="@style/Share" android:max="20" android:progress="2" />
    </LinearLayout>
  </LinearLayout>
</ScrollView>
