<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="name">unfalter</string>
  <string name="speak">Speak</string>
  <string name="replay">Sample</string>
  <string name="stop">Stop</string>
  <string name="benchmark">Benchmark</string>
  <string name="heard">Heard</string>
  <string name="clean">Clean</string>
  <string name="type">Or type: so i uh i agree</string>
  <string name="done">Done</string>
  <string name="model">Model</string>
  <string name="fillers">Fillers</string>
  <string name="repeats">Repeats</string>
  <string name="repairs">Repairs</string>
  <string name="all">All</string>
  <string name="patience">Patience %1$.1f words</string>
  <string name="speed">%1$,.0f µs a word</string>
  <string name="run">Run</string>
  <string name="share">Share as JSON</string>
  <string name="about_benchmark">Times the words of a meeting, on one thread, on the core and on LiteRT. It can take a minute.</string>
  <string name="measuring">Measuring…</string>
  <string name="figures">Time per word, median: %1$,.0f µs\np95: %2$,.0f µs\np99: %3$,.0f µs\nLate cost over early cost: %4$.2f\nLoad time: %5$,.0f ms\nPeak memory: %6$,.0f MB\nFile: %10$s, %7$.2f MB\n%8$s\n%9$s\n\n%11$s</string>
  <string name="litert_figures">On %1$s: %2$,.0f µs, which is %3$.1f times as long.</string>
  <string name="no_litert">LiteRT cannot run here: %1$s</string>
  <!-- In the order of Status. -->
  <string-array name="statuses">
    <item>Speak, type, or play the sample.</item>
    <item>Listening, on this device.</item>
    <item>Listening. The phone\'s recogniser may use the network.</item>
    <item>Waiting for the last words.</item>
    <item>From the AMI Meeting Corpus (Carletta et al. 2005, CC BY 4.0).</item>
    <item>The microphone is not allowed. Allow it in Settings, or type.</item>
    <item>This phone has no speech recogniser. Type, or play the sample.</item>
    <item>The recogniser has no English. Download it in Settings.</item>
    <item>The recogniser needs the network, or offline English.</item>
    <item>The microphone failed. Another app may be using it.</item>
    <item>The recogniser keeps failing. Tap Speak to try again.</item>
  </string-array>
</resources>
