#!/usr/bin/env bash
# desktop-runtime.sh AAR SHIM.c OUTPUT: relink Android's x86-64 TFLite to glibc, for the tests.
set -euo pipefail
aar=$1 shim=$2 output=$3
folder=$(dirname "$output")

mkdir -p "$folder"
unzip -p "$aar" jni/x86_64/libtensorflowlite_jni.so >"$output"

# The shim stands in for Android's four libraries and their symbol version, and brings in glibc.
echo 'LIBC { global: *; };' >"$folder/versions"
cc -Wall -Wextra -Werror -shared -fPIC "$shim" -Wl,--version-script="$folder/versions" \
  -Wl,--no-as-needed -lm -o "$folder/libbionic.so"
edits=()
for name in $(readelf --wide --dyn-syms "$output" | grep -oP 'UND \K\w+(?=@LIBC)'); do
  edits+=(--clear-symbol-version "$name")
done
patchelf "${edits[@]}" "$output"
for library in c m dl log; do
  patchelf --replace-needed "lib$library.so" libbionic.so "$output"
done
patchelf --set-rpath '$ORIGIN' "$output"

# unfalter's own library loads as it is, once the shim has the name of Android's C library.
ln -sf libbionic.so "$folder/libc.so"
