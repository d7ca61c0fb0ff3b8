#!/usr/bin/env bash
# stand-in-sdk.sh ANDROID_ALL_JAR FOLDER: as much of an Android SDK as Gradle needs to build the app.
# Its android.jar is Robolectric's build of Android 15, with the JDK's java.* classes.
set -euo pipefail
android=$1 sdk=$2
platform=$sdk/platforms/android-36 tools=$sdk/build-tools/35.0.0 classes=$sdk/classes

rm -rf "$sdk"
mkdir -p "$platform" "$tools/lib" "$classes"
jdk=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/ *java.home = //p')
"$jdk/bin/jimage" extract --dir "$classes" --include 'regex:/java.base/java/.*' "$jdk/lib/modules"
zip -q "$android" --copy 'android/*' 'org/json/*' 'res/*' resources.arsc AndroidManifest.xml \
  --out "$platform/android.jar"
(cd "$classes/java.base" && zip -qr0 "$platform/android.jar" java)
rm -r "$classes"

printf '%s\n' Pkg.Revision=1 AndroidVersion.ApiLevel=36 >"$platform/source.properties"
echo ro.build.version.sdk=36 >"$platform/build.prop"
echo Pkg.Revision=35.0.0 >"$tools/source.properties"
# The plugin checks that these are there, and runs its own copies of those that it needs.
(cd "$tools" && touch aapt aapt2 aidl bcc_compat dexdump llvm-rs-cc split-select zipalign lld \
  {aarch64-linux-android,arm-linux-androideabi,i686-linux-android,mipsel-linux-android,x86_64-linux-android}-ld &&
  mkdir -p renderscript/{include,clang-include} lld-bin && touch lld-bin/lld &&
  jar --create --file core-lambda-stubs.jar -C lib .)
touch "$sdk/.ready"
