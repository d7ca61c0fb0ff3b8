# Native code finds these by name.
-keep,includedescriptorclasses class dev.unfalter.Core {
  native <methods>;
  static void refuse(java.lang.String);
}
-keep class dev.unfalter.SharedBackend { *; }
# No Java code reads this field, but it keeps a backend alive while native code uses it.
-keepclassmembers class dev.unfalter.Stream { dev.unfalter.SharedBackend backend; }
# LiteRT is optional. If it is there, its native code finds its classes by name too.
-keep class org.tensorflow.lite.** { *; }
-dontwarn org.tensorflow.lite.**
# These annotations are only for the Kotlin compiler.
-dontwarn org.jetbrains.annotations.**
