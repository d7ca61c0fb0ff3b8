# The library uses no reflection. The runtime's native code finds its Java classes by name.
-keep class org.tensorflow.lite.** { *; }
# These annotations are only for the Kotlin compiler.
-dontwarn org.jetbrains.annotations.**
