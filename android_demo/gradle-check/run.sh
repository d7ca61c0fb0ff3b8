#!/usr/bin/env bash
# Build the Gradle project: the debug app on the library's module, and the shrunk one on the AAR.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=$PWD/android_demo/gradle-check build=$PWD/android_demo/build
version=$(sed -n 's/.*gradle-\(.*\)-bin.zip/\1/p' android_demo/gradle/wrapper/gradle-wrapper.properties)

bash tools/need.sh aapt=aapt apksigner=apksigner readelf=binutils zip=zip
gradle=${GRADLE:-$build/gradle/bin/gradle}
if [ -z "${GRADLE:-}" ] && [ ! -x "$gradle" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Install Gradle $version, and run: make gradle-check GRADLE=its/bin/gradle" >&2
    exit 1
  fi
  micromamba create --quiet --yes --no-deps -p "$build/gradle" -c conda-forge "gradle=$version"
fi

options=()
if [ -z "${ANDROID_HOME:-}" ]; then
  export ANDROID_HOME=$build/stand-in-sdk
  [ "$ANDROID_HOME/.ready" -nt "$here/stand-in-sdk.sh" ] ||
    bash "$here/stand-in-sdk.sh" "$build/sdk/android-all.jar" "$ANDROID_HOME"
  # Without the SDK, Google's repository may be out of reach too. This has the same classes.
  options=(-Plitert=org.tensorflow:tensorflow-lite:2.16.1 -Pandroid.builder.sdkDownload=false)
fi

"$gradle" --project-dir android_demo --init-script "$here/release-on-aar.gradle" --no-daemon \
  --quiet -Dorg.gradle.jvmargs='-Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1' "${options[@]}" \
  :app:assembleDebug :app:assembleRelease
for kind in debug release; do
  bash .ci/apk-check android_demo/app/build/outputs/apk/$kind/app-$kind.apk
done
