<?xml version="1.0" encoding="utf-8"?>
<!-- Lines of text, with one word struck out. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="48dp" android:height="48dp" android:viewportWidth="48" android:viewportHeight="48">
  <path android:fillColor="#00697A" android:pathData="M24,2a22,22 0,1 0,0.01 0z" />
  <path android:fillColor="#FFFFFF" android:pathData="M11,14h26v4h-26zM24,22h13v4h-13zM11,30h20v4h-20z" />
  <path android:fillColor="#FF8A80" android:pathData="M11,23h10v2h-10z" />
</vector>
