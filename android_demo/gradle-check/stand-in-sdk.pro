# The stand-in's classes are whole ones, whose private members name classes that it leaves out.
-dontwarn com.android.internal.**,jdk.internal.**,org.xmlpull.**,sun.**
