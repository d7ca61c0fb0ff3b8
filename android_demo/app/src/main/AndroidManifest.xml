<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <uses-permission android:name="android.permission.RECORD_AUDIO" />
  <uses-feature android:name="android.hardware.microphone" android:required="false" />

  <!-- From Android 11, an app sees the recogniser only if it asks to. -->
  <queries>
    <intent>
      <action android:name="android.speech.RecognitionService" />
    </intent>
  </queries>

  <application
      android:allowBackup="false"
      android:icon="@drawable/icon"
      android:label="@string/name"
      android:theme="@style/Plain">
    <activity
        android:name="dev.unfalter.demo.MainActivity"
        android:exported="true"
        android:windowSoftInputMode="adjustResize|stateHidden">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity
        android:name="dev.unfalter.demo.BenchmarkActivity"
        android:configChanges="orientation|screenSize|screenLayout|smallestScreenSize"
        android:exported="false" />
  </application>
</manifest>
