<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Plain" parent="@android:style/Theme.Material.Light.NoActionBar">
    <item name="android:colorAccent">#00697A</item>
    <item name="android:statusBarColor">#FAFAFA</item>
    <item name="android:windowLightStatusBar">true</item>
  </style>
  <style name="Wide">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">wrap_content</item>
  </style>
  <style name="Tight">
    <item name="android:layout_width">wrap_content</item>
    <item name="android:layout_height">wrap_content</item>
  </style>
  <style name="Share">
    <item name="android:layout_width">0dp</item>
    <item name="android:layout_height">wrap_content</item>
    <item name="android:layout_weight">1</item>
  </style>
  <style name="Choice" parent="Tight">
    <item name="android:layout_weight">1</item>
  </style>
  <style name="Heading" parent="Share">
    <item name="android:paddingTop">8dp</item>
    <item name="android:textStyle">bold</item>
  </style>
  <style name="Words" parent="Wide">
    <item name="android:textColor">#000000</item>
    <item name="android:textSize">18sp</item>
  </style>
</resources>
