#!/usr/bin/env bash
# emulated-arm.sh JNI_FOLDER MODEL FOLDER: each ABI's library must give the same bytes for a text.
set -euo pipefail
libraries=$1 model=$2 folder=$3
here=$(dirname "$0")
jdk=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/ *java.home = //p')
text="um i think the real uh the principal reason is is cost and so we we meet at two no three"

# clean ABI COMPILER [EMULATOR...]
clean() {
  local abi=$1 cc=$2
  shift 2
  mkdir -p "$folder/$abi"
  # This brings in glibc, and has the one name that it lacks.
  echo 'void android_set_abort_message(void) {}' |
    "$cc" -xc - -shared -fPIC -Wl,--no-as-needed -o "$folder/$abi/libc.so"
  "$cc" -Wall -Werror -I"$jdk/include" -I"$jdk/include/linux" "$here/c/without_a_vm.c" \
    -o "$folder/$abi/program"
  LD_LIBRARY_PATH=$folder/$abi "$@" "$folder/$abi/program" "$libraries/$abi/libunfalter_jni.so" \
    "$model" "$text" >"$folder/$abi/result"
  cmp "$folder/x86_64/result" "$folder/$abi/result"
}

clean x86_64 cc
grep -qa "i think the principal reason is cost" "$folder/x86_64/result"
for cpu in cortex-a53 cortex-a76; do
  clean arm64-v8a aarch64-linux-gnu-gcc qemu-aarch64 -cpu $cpu -L /usr/aarch64-linux-gnu
done
clean armeabi-v7a arm-linux-gnueabi-gcc qemu-arm -cpu cortex-a9 -L /usr/arm-linux-gnueabi
echo "emulated ARM: each library gives the same result"
